"""These selectors read what the margins are worked out from, and name their lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from floor.stage.side_games import side_games
from games.models import Game, Part
from ledger.accounts import PRIZE_COSTS
from progressives.models import Pot
from reports.framework import Cell, Link, ReportRequest, Table, money, percent, ratio_bp, text
from reports.rules.margins import ROUNDING, Line, Margins, Page, Share, shares_of
from reports.selectors.books import Movement
from reports.selectors.links import drill, opening
from reports.selectors.names import LINK_POT, game_names, pot_names, product_names

NOT_PLAYED = (Game.Status.SKIPPED, Game.Status.ABANDONED)
# A side game's sales, prizes and pot are all booked under its one code.
SIDE_GAME_PAGES = [
    Page(game.ledger_code, products=[game.ledger_code], pots=[game.ledger_code], played=True)
    for game in side_games()
]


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


def booked_by_session(moved: Iterable[Movement]) -> dict[int | None, Counter[tuple[str, str]]]:
    """Return each session's sales and costs of prizes, both above zero."""
    booked: dict[int | None, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in moved:
        if each.kind == "sales" or each.kind in PRIZE_COSTS:
            sign = 1 if each.kind == "sales" else -1
            booked[each.session_id][each.kind, each.code] += sign * each.cents
    return booked


def shares_by_session(
    booked: Mapping[int | None, Counter[tuple[str, str]]],
) -> Iterator[tuple[int | None, Share]]:
    plans = [pot.plan for pot in Pot.objects.all()]
    tickets = {product: plan.code for plan in plans for product in plan.products}
    pages = _pages([session_id or 0 for session_id in booked] or [0])
    for session_id, figures in booked.items():
        for share in shares_of([*pages[session_id], *SIDE_GAME_PAGES], figures, tickets):
            yield session_id, share


def margins_of(moved: Iterable[Movement]) -> Margins:
    return Margins.of(share for _, share in shares_by_session(booked_by_session(moved)))


def line_code(line: Line, usual: str) -> str:
    """Return a line as a filter takes it. Its kind is left off if it is the `usual` one."""
    return line[1] if line[0] == usual else ":".join(line).rstrip(":")


def worked_out(request: ReportRequest, cents: int, **filters: Any) -> Link:
    """Link a share of a session's money to its working, since it is in no one transfer."""
    return drill(request, cents, "margin-workings", **filters)


def line_names(request: ReportRequest | None = None) -> dict[Line, str]:
    named = {
        "game": game_names(request),
        "pot": pot_names(request),
        "product": product_names(request),
    }
    lines = {(kind, code): name for kind, each in named.items() for code, name in each.items()}
    return lines | {ROUNDING: "Shares rounded up", ("game", "link_pot"): LINK_POT}


def by_product(request: ReportRequest, margins: Margins, names: dict[Line, str]) -> Table:
    sales, costs = margins.product_sales, margins.product_costs
    rows: list[list[Cell]] = [
        [
            names.get(line, line[1]) + (" (no sales)" if line[0] in ("game", "pot") else ""),
            opening(request, sales[line], f"sales:{line[1]}") if line[0] == "product" else 0,
            worked_out(request, costs[line], product=line_code(line, "product")),
            worked_out(request, sales[line] - costs[line], product=line_code(line, "product")),
            ratio_bp(sales[line] - costs[line], sales[line]),
        ]
        for line in sorted({*sales, *costs}, key=lambda line: (-sales[line], line))
        if sales[line] or costs[line]
    ]
    return Table(
        "by-product",
        "By product",
        [
            text("product", "Product"),
            money("sales_cents", "Sales"),
            money("prizes_cents", "Prizes"),
            money("margin_cents", "Margin"),
            percent("of_sales_bp", "Of sales"),
        ],
        rows,
        {
            "sales_cents": opening(request, sales.total(), "sales"),
            "prizes_cents": opening(request, costs.total(), "prize_costs"),
            "margin_cents": opening(request, sales.total() - costs.total(), "margin"),
            "of_sales_bp": ratio_bp(sales.total() - costs.total(), sales.total()),
        },
        note="A game's prizes are divided among its products by what each brought to that game. "
        "The margin is before other gains and losses, which belong to no product.",
    )
