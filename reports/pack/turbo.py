"""This module makes the pack's tables of Turbo Challenge, if the session played it."""

from reports.framework import Cell, Table, serial, text
from reports.selectors.turbo import games_sold, games_table, pot_sheet
from sessions.models import BingoSession

SESSION_COLUMNS = 2  # The first columns name the session, which its own pack has no need of.


def _narrowed(table: Table) -> Table:
    rows = [row[SESSION_COLUMNS:] for row in table.rows]
    return Table(table.name, table.title, table.columns[SESSION_COLUMNS:], rows)


def _balls(session: BingoSession) -> Table:
    rows: list[list[Cell]] = [
        [game.number, ", ".join(map(str, game.calls))]
        for game in session.turbo_games.all()
        if game.calls
    ]
    return Table(
        "turbo-ball-logs",
        "Turbo ball logs",
        [serial("game", "Game"), text("balls_in_order", "Balls in order")],
        rows,
    )


def tables(session: BingoSession) -> list[Table]:
    games = session.turbo_games.all()
    made = [_narrowed(games_table(games_sold(games))), _narrowed(pot_sheet(games)), _balls(session)]
    return [table for table in made if table.rows]
