from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from ledger import accounts
from reports.framework import (
    Cell,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    day,
    money,
    report,
    text,
)
from reports.selectors.accounts import balances_at
from reports.selectors.links import negated, opening
from reports.selectors.turbo import amounts_of, games_sold, games_table, pot_sheet
from sessions.models import BingoSession
from turbo.models import TurboGame
from turbo.rules import CODE

POT, SALES, PRIZES, INTO_POT = (
    account(CODE)
    for account in (accounts.pot, accounts.sales, accounts.prizes, accounts.pot_funding)
)
FIGURES = ("Sold", "Refunded", "Prize", "Into the pot", "Margin")


def _figures(wanted: ReportRequest, own: Counter[str], **filters: Any) -> list[Cell]:
    margin = own["Sold"] + own["Refunded"] - own["Prize"] - own["Into the pot"]
    return [
        opening(wanted, own["Sold"], SALES, event="sold", **filters),
        opening(wanted, own["Refunded"], SALES, event="refunded", **filters),
        opening(wanted, own["Prize"], PRIZES, **filters),
        opening(wanted, own["Into the pot"], INTO_POT, **filters),
        opening(wanted, margin, SALES, PRIZES, INTO_POT, **filters),
    ]


def _by_session(wanted: ReportRequest, games: list[Any]) -> Table:
    sums: defaultdict[BingoSession, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for game in games:
        own = {"Cards": game.card_count, **amounts_of(game)}
        sums[game.session].update(own)
        whole.update(own)
    rows: list[list[Cell]] = [
        [each.business_date, each.name, own["Cards"], *_figures(wanted, own, session_id=each.id)]
        for each, own in sums.items()
    ]
    columns = [day("Business date"), text("Session"), count("Cards"), *map(money, FIGURES)]
    totals = dict(zip(FIGURES, _figures(wanted, whole), strict=True))
    return Table("By session", columns, rows, totals, empty="No Turbo card was sold.")


@report(
    "turbo",
    "Turbo Challenge",
    "Cards sold and refunded, prizes, and the Turbo pot's control sheet.",
    group="Games and pots",
    place=10,
    icon="star",
    suits=lambda province: province.allows_software_draw,
)
def turbo(wanted: ReportRequest) -> Result:
    played = TurboGame.objects.filter(session__business_date__range=wanted.dates)
    games = games_sold(played)
    sessions, sheet = _by_session(wanted, games), pot_sheet(played)
    pot = balances_at(wanted.first - timedelta(days=1), [POT])[POT]
    pot += sheet.total("Added") + sheet.total("Won")
    agrees = pot == balances_at(wanted.last, [POT])[POT]
    sales = sessions.total("Sold") + sessions.total("Refunded")
    totals = {label: sessions.totals[label] for label in FIGURES[:-1]}
    won = opening(wanted, sheet.total("Won"), POT, against=accounts.PRIZES_OWED)
    return Result(
        [
            sessions,
            games_table(games).with_totals({**totals, "Pot won": negated(won)}),
            sheet.with_totals({"Added": totals["Into the pot"], "Won": won}),
        ],
        stats=[
            Stat("Net sales", opening(wanted, sales, SALES)),
            Stat("Prizes", totals["Prize"]),
            Stat("Into the pot", totals["Into the pot"]),
            Stat("Margin", sessions.totals["Margin"]),
            Stat(
                "Pot at the end",
                opening(wanted, pot, POT),
                note="Agrees with the ledger" if agrees else "DOES NOT AGREE WITH THE LEDGER",
                tone="good" if agrees else "bad",
            ),
        ],
        notes=[
            "Prizes are before each winner's share is rounded up. The pot is a cost as it fills, "
            "and not again when it is won."
        ],
    )
