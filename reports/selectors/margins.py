from collections import Counter, defaultdict
from collections.abc import Iterable

from games.models import Game, Part
from ledger.accounts import PRIZE_COSTS
from progressives.models import Pot
from reports.framework import Ask, Table, money, percent, ratio_bp, text
from reports.rules.margins import ROUNDING, Line, Margins, Page
from reports.selectors.books import Movement
from reports.selectors.links import opening
from reports.selectors.names import game_names, pot_names, product_names
from turbo import rules as turbo

NOT_PLAYED = (Game.Status.SKIPPED, Game.Status.ABANDONED)
TURBO = Page(turbo.CODE, products=[turbo.CODE], pots=[turbo.CODE], played=True)


def _pages(session_ids: list[int]) -> dict[int | None, list[Page]]:
    pots = defaultdict(list)
    parts = Part.objects.filter(game__session__in=session_ids).exclude(pot="").order_by()
    for game_id, pot in parts.values_list("game_id", "pot"):
        pots[game_id].append(pot)
    pages: dict[int | None, list[Page]] = defaultdict(list)
    games = Game.objects.filter(session__in=session_ids)
    for key, session, code, products, status in games.values_list(
        "id", "session_id", "code", "products", "status"
    ):
        pages[session].append(Page(code, products, pots.get(key, ()), status not in NOT_PLAYED))
    return pages


def margins_of(moved: Iterable[Movement]) -> Margins:
    booked: defaultdict[int | None, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in moved:
        if each.kind == "sales" or each.kind in PRIZE_COSTS:
            sign = 1 if each.kind == "sales" else -1
            booked[each.session_id][each.kind, each.code] += sign * each.cents
    plans = [pot.plan for pot in Pot.objects.all()]
    margins = Margins({plan.product: plan.code for plan in plans if plan.product})
    pages = _pages([session_id or 0 for session_id in booked] or [0])
    for session_id, figures in booked.items():
        margins.add([*pages[session_id], TURBO], figures)
    return margins


def line_names() -> dict[Line, str]:
    named = {"game": game_names(), "pot": pot_names(), "product": product_names()}
    lines = {(kind, code): name for kind, each in named.items() for code, name in each.items()}
    return lines | {ROUNDING: "Shares rounded up"}


def by_product(ask: Ask, margins: Margins, names: dict[Line, str]) -> Table:
    sales, costs = margins.product_sales, margins.product_costs
    rows = [
        [
            names.get(line, line[1]) + (" (no sales)" if line[0] in ("game", "pot") else ""),
            opening(ask, sales[line], f"sales:{line[1]}") if line[0] == "product" else 0,
            costs[line],
            sales[line] - costs[line],
            ratio_bp(sales[line] - costs[line], sales[line]),
        ]
        for line in sorted({*sales, *costs}, key=lambda line: (-sales[line], line))
        if sales[line] or costs[line]
    ]
    return Table(
        "By product",
        [text("Product"), money("Sales"), money("Prizes"), money("Margin"), percent("Of sales")],
        rows,
        {
            "Sales": opening(ask, sales.total(), "sales"),
            "Prizes": opening(ask, costs.total(), "prize_costs"),
            "Of sales": ratio_bp(sales.total() - costs.total(), sales.total()),
        },
        note="A game's prizes are divided among its products by what each brought to that game. "
        "The margin is before other gains and losses, which belong to no product.",
    )
