"""What took a second person's PIN or a manager's own authority, as the audit trail has it."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from hall.models import AuditEntry, Staff

OVERRIDES = {
    "refund.made": "Refund",
    "pot.adjusted": "Pot adjusted",
    "pot.unrefunded_moved": "Unrefunded share put in a pot",
    "part.reconstructed": "Part reconstructed",
    "game.paper_changed": "Game's paper changed",
    "game.abandoned": "Game given up",
    "sheet_sale.entered": "Sale entered late",
    "dispute.ruled_on": "Dispute ruled on",
    "ticket.ruled_on": "Unsigned ticket ruled on",
}
# Everyday commands, which are overrides only when they needed a second person.
WITH_A_PIN = {
    "sale.voided": "Someone else's sale voided",
    "drawer.counted": "Drawer counted again",
    "floor_sales.reported": "Floor sales after the close",
    "claim.declared": "Card called back by hand",
    "claim.amended": "Card called back by hand",
    "claim.verified": "Card called back by hand",
    "hold.released": "Held prize released",
}
ROUTINE = {
    "cash.moved": "Cash handed over",
    "session.closed": "Session closed",
    "equipment.checked": "Equipment checked",
}
APPROVED = Q(facts__icontains='"approved_by"')
IS_OVERRIDE = Q(action__in=list(OVERRIDES)) | (Q(action__in=list(WITH_A_PIN)) & APPROVED)
IS_APPROVAL = Q(action__in=list(OVERRIDES)) | APPROVED


class Approval(NamedTuple):
    entry: int
    at: datetime
    session_id: int | None
    what: str
    actor_id: int | None
    actor: str
    approver_id: int | None
    approver: str


def _approver(facts: dict[str, Any]) -> str:
    nested = (_approver(step) for step in facts.get("steps", ()))
    return str(facts.get("approved_by") or next(filter(None, nested), ""))


def approvals_in(entries: QuerySet[AuditEntry]) -> list[Approval]:
    people = list(Staff.objects.values_list("id", "name", "username"))
    names = {key: name for key, name, _ in people}
    by_username = {username: key for key, _, username in people}
    words = ROUTINE | WITH_A_PIN | OVERRIDES
    found = []
    for entry in entries:
        approver = by_username.get(_approver(entry.facts))
        what = (
            words.get(entry.action) or entry.action.replace(".", " ").replace("_", " ").capitalize()
        )
        who = (
            entry.actor_id,
            names.get(entry.actor_id or 0, ""),
            approver,
            names.get(approver or 0, ""),
        )
        found.append(Approval(entry.number, entry.at, entry.session_id, what, *who))
    return found
