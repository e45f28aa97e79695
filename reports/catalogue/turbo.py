"""This report shows Turbo Challenge's sales, prizes and pot."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.db.models import Sum

from ledger import accounts
from progressives.models import PotMove
from reports.framework import (
    WHEN,
    Cell,
    ReportRequest,
    Result,
    Stat,
    Table,
    by_key,
    count,
    money,
    report,
)
from reports.selectors.accounts import balances_at
from reports.selectors.links import negated, opening
from reports.selectors.turbo import amounts_of, games_sold, games_table, pot_sheet
from sessions.models import BingoSession
from turbo.models import TurboGame
from turbo.rules import CODE

SALES, PRIZES = accounts.sales(CODE), accounts.prizes(CODE)
POT = [accounts.pot(CODE), accounts.seed(CODE)]
INTO_POT = [accounts.pot_funding(CODE), accounts.guarantees(CODE)]
FIGURES = [
    money("sold_cents", "Sold"),
    money("refunded_cents", "Refunded"),
    money("prize_cents", "Prize"),
    money("into_the_pot_cents", "Into the pot"),
    money("margin_cents", "Margin"),
]


def _figures(request: ReportRequest, own: Counter[str], **filters: Any) -> list[Cell]:
    margin = (
        own["sold_cents"] + own["refunded_cents"] - own["prize_cents"] - own["into_the_pot_cents"]
    )
    return [
        opening(request, own["sold_cents"], SALES, event="sold", **filters),
        opening(request, own["refunded_cents"], SALES, event="refunded", **filters),
        opening(request, own["prize_cents"], PRIZES, **filters),
        opening(request, own["into_the_pot_cents"], *INTO_POT, **filters),
        opening(request, margin, SALES, PRIZES, *INTO_POT, **filters),
    ]


def _by_session(request: ReportRequest, games: list[Any]) -> Table:
    sums: defaultdict[BingoSession, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for game in games:
        own = {"cards": game.card_count, **amounts_of(game)}
        sums[game.session].update(own)
        whole.update(own)
    rows: list[list[Cell]] = [
        [each.business_date, each.name, own["cards"], *_figures(request, own, session_id=each.id)]
        for each, own in sums.items()
    ]
    columns = [
        *WHEN,
        count("cards", "Cards"),
        *FIGURES,
    ]
    totals = by_key(FIGURES, _figures(request, whole))
    return Table("by-session", "By session", columns, rows, totals, empty="No Turbo card was sold.")


@report(
    "turbo",
    "Turbo Challenge",
    "Cards sold and refunded, prizes, and the Turbo pot's control sheet.",
    group="Games and pots",
    place=10,
    icon="star",
    listed_in=lambda province: province.allows_software_draw,
)
def turbo(request: ReportRequest) -> Result:
    played = TurboGame.objects.filter(session__business_date__range=request.dates)
    games = games_sold(played)
    sessions, sheet = _by_session(request, games), pot_sheet(played)
    pot = sum(balances_at(request.first - timedelta(days=1), POT).values())
    entered = PotMove.objects.filter(
        pot__code=CODE, game_ref="", business_date__range=request.dates
    )
    pot += sheet.total("added_cents") + sheet.total("won_cents")
    pot += entered.aggregate(cents=Sum("added_cents", default=0))["cents"]
    agrees = pot == sum(balances_at(request.last, POT).values())
    sales = sessions.total("sold_cents") + sessions.total("refunded_cents")
    totals = {column.key: sessions.totals[column.key] for column in FIGURES[:-1]}
    won = opening(request, sheet.total("won_cents"), *POT, against=accounts.PRIZES_OWED)
    return Result(
        [
            sessions,
            games_table(games).with_totals({**totals, "pot_won_cents": negated(won)}),
            sheet.with_totals({"added_cents": totals["into_the_pot_cents"], "won_cents": won}),
        ],
        stats=[
            Stat("net_sales_cents", "Net sales", opening(request, sales, SALES)),
            Stat("prizes_cents", "Prizes", totals["prize_cents"]),
            Stat("into_the_pot_cents", "Into the pot", totals["into_the_pot_cents"]),
            Stat("margin_cents", "Margin", sessions.totals["margin_cents"]),
            Stat(
                "pot_at_the_end_cents",
                "Pot at the end",
                opening(request, pot, *POT),
                note="Agrees with the ledger" if agrees else "DOES NOT AGREE WITH THE LEDGER",
                tone="good" if agrees else "bad",
            ),
        ],
        notes=[
            "Prizes are before each winner's share is rounded up. The pot is a cost as it fills, "
            "and not again when it is won. Its figures include any seed, and what the hall adds to "
            "make up a minimum."
        ],
    )
