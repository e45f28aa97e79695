from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from ledger import accounts
from reports.framework import Ask, Cell, Result, Stat, Table, count, day, money, report, text
from reports.selectors.accounts import balances_at
from reports.selectors.links import opening
from reports.selectors.turbo import AMOUNTS, games_table, pot_sheet
from turbo.models import TurboGame
from turbo.rules import CODE

POT = accounts.pot(CODE)


def _by_session(games: Table) -> Table:
    labels = ("Cards", *AMOUNTS[:-1])
    sums: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for label in labels:
        for row, figure in zip(games.rows, games.values(label), strict=True):
            sums[row[0], row[1]][label] += figure
    rows: list[list[Cell]] = [
        [
            *sitting,
            *(own[label] for label in labels),
            own["Sold"] + own["Refunded"] - own["Prize"] - own["Into the pot"],
        ]
        for sitting, own in sums.items()
    ]
    columns = [day("Business date"), text("Session"), count("Cards"), *map(money, labels[1:])]
    return Table("By session", [*columns, money("Margin")], rows, empty=games.empty)


@report(
    "turbo",
    "Turbo Challenge",
    "Cards sold and refunded, prizes, and the Turbo pot's control sheet.",
    group="Games and pots",
    place=10,
    icon="star",
)
def turbo(ask: Ask) -> Result:
    played = TurboGame.objects.filter(session__business_date__range=ask.dates)
    games, sheet = games_table(played), pot_sheet(played)
    sessions = _by_session(games)
    pot = balances_at(ask.first - timedelta(days=1), [POT])[POT]
    pot += sheet.total("Added") + sheet.total("Won")
    agrees = pot == balances_at(ask.last, [POT])[POT]
    sales = games.total("Sold") + games.total("Refunded")
    return Result(
        [sessions, games, sheet],
        stats=[
            Stat("Net sales", opening(ask, sales, accounts.sales(CODE))),
            Stat("Prizes", opening(ask, games.total("Prize"), accounts.prizes(CODE))),
            Stat("Into the pot", opening(ask, sheet.total("Added"), accounts.pot_funding(CODE))),
            Stat("Margin", sessions.total("Margin")),
            Stat(
                "Pot at the end",
                opening(ask, pot, POT),
                note="Agrees with the ledger" if agrees else "DOES NOT AGREE WITH THE LEDGER",
                tone="good" if agrees else "bad",
            ),
        ],
        notes=[
            "Prizes are before each winner's share is rounded up. The pot is a cost as it fills, "
            "and not again when it is won."
        ],
    )
