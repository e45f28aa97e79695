"""This module makes the pack's table of player accounts, if the session used any."""

from collections import Counter

from floor.closing.shapes import ClosingSummary
from ledger.models import Transfer
from reports.framework import Cell, Table, money, text
from reports.selectors.devices import FLOWS, flows_by
from sessions.models import BingoSession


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


def tables(session: BingoSession, summary: ClosingSummary) -> list[Table]:
    accounts = _accounts(session, summary)
    return [accounts] if accounts.rows else []
