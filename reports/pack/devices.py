"""The pack's player accounts and Turbo. A session without them has no such tables."""

from collections import Counter

from floor.closing.shapes import ClosingSummary
from ledger.models import Transfer
from reports.framework import Cell, Table, money, serial, text
from reports.selectors.devices import FLOWS, flows_by
from reports.selectors.turbo import games_sold, games_table, pot_sheet
from sessions.models import BingoSession

SESSION_COLUMNS = 2  # The first columns name the session, which its own pack has no need of.


def _accounts(session: BingoSession, summary: ClosingSummary) -> Table:
    booked = Transfer.objects.filter(
        session_id=session.id, entry_number__lte=summary.audit_head.number
    )
    flows: Counter[str] = Counter()
    for each in flows_by(booked, day=True).values():
        flows.update(each)
    rows: list[list[Cell]] = [[flow.label, flows[key]] for key, flow in FLOWS.items() if flows[key]]
    note = "What this session added to players' balances. Instant games belong to no session."
    return Table(
        "player-accounts",
        "Player accounts",
        [text("what", "What"), money("amount_cents", "Amount")],
        rows,
        note=note,
    )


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


def tables(session: BingoSession, summary: ClosingSummary) -> list[Table]:
    games = session.turbo_games.all()
    turbo = [
        _narrowed(games_table(games_sold(games))),
        _narrowed(pot_sheet(games)),
        _balls(session),
    ]
    return [table for table in (_accounts(session, summary), *turbo) if table.rows]
