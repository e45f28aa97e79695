"""These tables show linked games as this hall booked them, and the moves of a link's pot."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from core.money import dollars
from core.words import listed
from links.books.messages import Figures
from links.books.models import BookedGame, BookedLine, LinkPotMove
from links.books.rules.lines import SettlementLine
from links.joining.models import Link
from reports import framework
from reports.framework import WHEN, Cell, Filter, Table, count, day, money, text
from sessions.models import BingoSession

LINK = Filter("link", "Link", lambda: dict(Link.objects.values_list("code", "name")))
FIGURES = [
    money("sales_cents", "Sales"),
    money("in_hall_cents", "In-hall"),
    money("owes_cents", "Owes the link"),
    money("won_cents", "Link prizes"),
    money("miscall_cents", "Made good"),
]
SETTLES = money("settles_cents", "Settles")
SETTLES_NOTE = (
    "A hall owes the link its shares of the main prize and the pot. It is owed the link's prizes "
    "that its players won, and any that a miscall made it pay in error (made good). What it "
    "settles is the difference, and is below zero if it receives."
)
FOOTINGS = {
    "alone": "Finished alone",
    "alone_past_count": "Finished alone, past the count",
    "refunded": "Left the game",
}


def figures(line: SettlementLine | Figures) -> list[Cell]:
    return [getattr(line, column.key) for column in FIGURES]


def own_lines(sessions: QuerySet[BingoSession], link: str = "") -> list[BookedLine]:
    rows = BookedLine.objects.filter(
        booked__game__session__in=sessions, hall=F("booked__link__own_number")
    )
    rows = rows.filter(booked__link__code=link) if link else rows
    return list(rows.select_related("booked__game__session", "booked__link"))


def _when(booked: BookedGame) -> list[Cell]:
    game = booked.game
    replay = framework.Link(game.name, f"/reports/replays/{game.id}/")
    return [game.session.business_date, game.session.name, replay]


def money_table(rows: Sequence[BookedLine]) -> Table:
    return Table(
        "linked-games",
        "This hall's money",
        [*WHEN, text("game", "Game"), *FIGURES, SETTLES],
        [[*_when(row.booked), *figures(row.line), row.line.settles_cents] for row in rows],
        note=SETTLES_NOTE,
        empty="No linked game was played in these dates.",
    )


def _outcome(row: BookedLine) -> str:
    booked, line = row.booked, row.line
    won = f"{'Main prize and pot' if booked.pot_won else 'Main prize'}: {listed(booked.winners)}"
    words = [won] if booked.winners else ["No winner"] if booked.decided else []
    if line.footing in FOOTINGS:
        alone = sum(line.purses) - line.won_cents
        words.append(FOOTINGS[line.footing] + (f", for {dollars(alone)}" if alone else ""))
    return ". ".join(words) or "In play"


def results_table(rows: Sequence[BookedLine]) -> Table:
    columns = [
        text("link", "Link"),
        money("main_cents", "Main prize"),
        money("pot_cents", "Pot", summed=False),
        count("count", "Count", summed=False),
        count("call", "Won on", summed=False),
        text("result", "Result"),
    ]
    cells: list[list[Cell]] = [
        [
            row.booked.game.session.business_date,
            *(row.booked.link.name, row.booked.main_cents, row.booked.pot_cents),
            *(row.booked.pot_count, row.booked.won_on, _outcome(row)),
        ]
        for row in rows
    ]
    return Table("results", "The link's prizes", [WHEN[0], *columns], cells, optional=True)


def _what(move: LinkPotMove, first_of_its_game: bool) -> str:
    if move.booked is None:
        people = " and ".join(each.name for each in (move.actor, move.approver) if each)
        reason = f" “{move.reason}”" if move.reason else ""
        return f"{move.get_kind_display()} ({people}).{reason}"
    game = f"{move.booked.game.session}, count {move.booked.pot_count}"
    if move.paid_cents > 0 and move.booked.pot_won:
        game += f". Won at {listed(move.booked.winners)}"
    return game if first_of_its_game else f"Correction to {game}"


def pot_sheet(moves: QuerySet[LinkPotMove], firsts: Sequence[int]) -> Table:
    """List these moves. `firsts` has the id of each game's first, since the rest correct it."""
    rows: list[list[Cell]] = [
        [
            move.business_date,
            move.link.name,
            _what(move, move.id in firsts),
            move.balance_cents - move.added_cents - move.shortfall_cents + move.paid_cents,
            *(move.added_cents, move.shortfall_cents, move.paid_cents, move.balance_cents),
        ]
        for move in moves.select_related("link", "booked__game__session", "actor", "approver")
    ]
    columns = [
        day("business_date", "Business date"),
        text("link", "Link"),
        text("what", "What"),
        money("opening_cents", "Opening", summed=False),
        money("added_cents", "Added"),
        money("shortfall_cents", "Made up"),
        money("paid_cents", "Paid out"),
        money("closing_cents", "Closing", summed=False),
    ]
    note = "The host makes up a pot that a new ruling awards after a later game has played for it."
    return Table("link-pot", "Control sheet", columns, rows, note=note)
