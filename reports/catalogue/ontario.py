"""These two reports hold the figures that Ontario asks for, of each event and of each month."""

from collections.abc import Iterable, Iterator, Sequence

from accounting.statements.selectors.statements import statement_of, statements_between
from accounting.statements.shapes import Game, MonthStatement, StatementEvent, StatementSums
from core.money import dollars
from hall.provinces.jurisdictions import Jurisdiction
from ledger.accounts import Heading
from reports.catalogue.us_cash import notes_taken_table
from reports.framework import (
    WHEN,
    Cell,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    day,
    money,
    report,
    stats_of,
    text,
)
from reports.framework.requests import address_of
from reports.selectors.books import sessions_held
from reports.selectors.names import SESSION
from reports.selectors.statements import cautions, lines_table, members_table, signing
from sales.cash.models.drawers import CashMove
from sales.cash.models.us_cash import UsCashMove

# Each game has a name, and the headings of its sales and of its prizes.
GAMES: dict[Game, tuple[str, Heading, Heading]] = {
    "bingo": ("Bingo", Heading.BINGO_SALES, Heading.BINGO_PRIZES),
    "break_opens": ("Break-opens", Heading.BREAK_OPEN_SALES, Heading.BREAK_OPEN_PRIZES),
    "raffles": ("Raffles", Heading.RAFFLE_SALES, Heading.RAFFLE_PRIZES),
}
FIGURES = [
    money("sales_cents", "Sales"),
    money("prizes_awarded_cents", "Prizes awarded"),
    money("pots_change_cents", "Change in pots"),
    money("other_cents", "Other"),
    money("win_cents", "Win"),
]
WHO = [text("charity", "Charity"), text("licence", "Licence")]
NOTES = [
    "The win is sales, less prizes awarded, less the change in the pots, plus other. Prizes count "
    "when they are won, paid or not. Other is rounding, errors, overages and the safe's "
    "differences. A charity's shortage is not in the win.",
    "This report holds the figures that AGCO requires, and is not AGCO's form.",
]


def _files_them(province: Jurisdiction) -> bool:
    return province.files_event_reports


def _games(sums: StatementSums, shortages_cents: int) -> Iterator[tuple[str, list[int]]]:
    """Yield each game's name and FIGURES.

    The books bear a pot's cost as it fills, so what was awarded is that cost less what stayed in.
    """
    gains = sums.gains
    for game, (name, sales, prizes) in GAMES.items():
        change, other, to_links = sums.pots_change_cents.get(game, 0), 0, 0
        if game == "bingo":
            other = gains[Heading.BINGO_OTHER] + gains[Heading.OVER_SHORT] + shortages_cents
            to_links = sums.to_links_cents
        win = gains[sales] + gains[prizes] + other
        awarded = -gains[prizes] - change - to_links
        yield name, [gains[sales], awarded, change, other - to_links, win]


def _link_notes(each_sums: Iterable[StatementSums]) -> list[str]:
    if not (cents := sum(each.to_links_cents for each in each_sums)):
        return []
    way = "paid to other halls or kept in a link's pot" if cents > 0 else "received from a link"
    return [
        "Prizes awarded include the linked prizes that were won in this hall, and no others. "
        f"Other includes {dollars(abs(cents))} {way}: the hall's shares of those prizes, less "
        "what was won here."
    ]


def _when(statement: MonthStatement, event: StatementEvent) -> list[Cell]:
    late = event.business_date < statement.month
    name = f"{event.name}, as entered in {statement.month:%B}" if late else event.name
    on = max(event.business_date, statement.month)
    alone = {"from": on, "to": on, "session_id": event.session_id}
    return [event.business_date, Link(name, address_of("ontario-events", alone))]


def _events_table(rows: Sequence[Sequence[Cell]]) -> Table:
    figures = [
        money("win_cents", "Win"),
        money("fees_cents", "Fees"),
        money("out_of_pocket_cents", "Out-of-pocket"),
        money("administration_cents", "Administration"),
        money("shortage_cents", "Shortage"),
    ]
    return Table("events", "Fees, expenses and shortages", [*WHEN, *WHO, *figures], rows)


def _event_figures(event: StatementEvent) -> list[int]:
    win = sum(figures[-1] for _, figures in _games(event, event.shortage_cents))
    administration = -event.gains[Heading.EXPENSES] - event.out_of_pocket_cents
    return [win, event.fees_cents, event.out_of_pocket_cents, administration, event.shortage_cents]


def _event_row(statement: MonthStatement, event: StatementEvent) -> list[Cell]:
    return [*_when(statement, event), event.charity, event.licence_number, *_event_figures(event)]


@report(
    "ontario-events",
    "Ontario event report",
    "Each event's sales and prizes for bingo, break-opens and raffles, with its fees and expenses.",
    group="Charities",
    place=3,
    icon="document",
    filters=[SESSION],
    heavy=True,
    listed_in=_files_them,
)
def event_report(request: ReportRequest) -> Result:
    events = [
        (statement, event)
        for statement in statements_between(*request.dates)
        for event in statement.events
        if request.first <= max(event.business_date, statement.month) <= request.last
        if event.session_id == int(request["session_id"] or event.session_id)
    ]
    rows: list[list[Cell]] = [
        [*_when(statement, event), name, *figures]
        for statement, event in events
        for name, figures in _games(event, event.shortage_cents)
    ]
    games = Table("games", "Sales and prizes", [*WHEN, text("game", "Game"), *FIGURES], rows)
    costs = _events_table([_event_row(*each) for each in events])
    return Result(
        [games, costs],
        stats=[
            *stats_of([*FIGURES[:2], FIGURES[-1]], games.totals),
            Stat("fees_cents", "Fees", costs.total("fees_cents")),
            Stat("out_of_pocket_cents", "Out-of-pocket", costs.total("out_of_pocket_cents")),
        ],
        notes=[
            "Fees are worked out only for months that are shared by Ontario pooling. What belongs "
            "to no event, such as a difference in the safe, is only in the monthly report.",
            *_link_notes(event for _, event in events),
            *NOTES,
        ],
        signatures=["Manager", "For the charity"],
    )


def _month_of_events(statement: MonthStatement, win_cents: int) -> Table:
    """List the events, and then whatever else brings them to the month's totals."""
    rows = [_event_row(statement, event) for event in statement.events]
    own = [_event_figures(event) for event in statement.events]
    out_of_pocket = statement.out_of_pocket_cents
    administration = -statement.gains[Heading.EXPENSES] - out_of_pocket
    month = [win_cents, statement.line("fees"), out_of_pocket, administration]
    rest = [cents - sum(each[place] for each in own) for place, cents in enumerate(month)]
    if any(rest):
        rows.append([None, "Outside any event, and the fees' rounding", "", "", *rest, 0])
    return _events_table(rows)


def _deposits(request: ReportRequest) -> Table:
    cash = CashMove.objects.filter(kind=CashMove.Kind.DEPOSIT, business_date__range=request.dates)
    notes = UsCashMove.objects.filter(
        kind=UsCashMove.Kind.DEPOSIT, business_date__range=request.dates
    )
    rows = [(each.business_date, each.reference, None, each.amount_cents) for each in cash]
    us_rows = [(n.business_date, n.reference, -n.us_cents, n.banked_cents) for n in notes]
    columns = [
        day("business_date", "Business date"),
        text("reference", "Slip"),
        money("us_notes_cents", "U.S. notes"),
        money("amount_cents", "Deposited"),
    ]
    in_order = sorted([*rows, *us_rows], key=lambda row: row[0])
    return Table("deposits", "Deposits", columns, in_order, empty="Nothing was deposited.")


@report(
    "ontario-monthly",
    "Ontario monthly report",
    "The association's month: its statement, events, deposits, U.S. cash and each member's share.",
    group="Charities",
    place=4,
    icon="document",
    dates="month",
    listed_in=_files_them,
)
def monthly_report(request: ReportRequest) -> Result:
    statement = statement_of(request.first)
    rows: list[list[Cell]] = [
        [name, *figures] for name, figures in _games(statement, statement.shortages_cents)
    ]
    games = Table("games", "Sales and prizes", [text("game", "Game"), *FIGURES], rows)
    signed, signatures = signing(request, statement)
    return Result(
        [
            lines_table([statement]),
            games,
            members_table([statement]),
            _month_of_events(statement, games.total("win_cents")),
            _deposits(request),
            notes_taken_table(sessions_held(request)),
        ],
        stats=[
            *stats_of([*FIGURES[:2], FIGURES[-1]], games.totals),
            Stat("charities_cents", "For the charities", statement.line("charities")),
        ],
        notes=[*cautions(statement), *_link_notes([statement]), *NOTES, signed],
        signatures=signatures,
    )
