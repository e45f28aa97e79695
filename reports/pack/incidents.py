"""This module makes the pack's tables of approvals and incidents."""

from datetime import datetime

from core.audit.models import AuditEntry
from floor.closing.shapes import ClosingSummary
from reports.framework import Cell, Table, moment, text
from reports.pack.selling import NONE, People
from reports.selectors.approvals import IS_APPROVAL, approvals_in
from sessions.models import BingoSession


def _approvals(session: BingoSession, summary: ClosingSummary) -> Table:
    entries = AuditEntry.objects.filter(
        IS_APPROVAL, session_id=session.id, number__lte=summary.audit_head.number
    )
    rows: list[list[Cell]] = [
        [a.at, a.what, a.actor, a.approver] for a in approvals_in(entries.order_by("number"))
    ]
    return Table(
        "approvals",
        "Approvals",
        [
            moment("at", "Time"),
            text("what", "What"),
            text("by", "By"),
            text("approved_by", "Approved by"),
        ],
        rows,
        empty=NONE,
    )


def _incidents(session: BingoSession, until: datetime, people: People) -> Table:
    incidents = session.incidents.filter(at__lte=until)
    rows: list[list[Cell]] = [
        [i.at, i.kind_name, people.get(i.actor_id, ""), i.text] for i in incidents
    ]
    return Table(
        "incidents",
        "Incidents",
        [
            moment("at", "Time"),
            text("kind", "Kind"),
            text("by", "By"),
            text("what_happened", "What happened"),
        ],
        rows,
        empty=NONE,
    )


def tables(
    session: BingoSession, summary: ClosingSummary, until: datetime, people: People
) -> list[Table]:
    return [_approvals(session, summary), _incidents(session, until, people)]
