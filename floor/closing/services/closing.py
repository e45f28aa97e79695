"""This service records the signatures for a session's close."""

from core import clock
from core.commands import note
from core.errors import Refusal
from floor.closing.models import SignOff
from floor.closing.selectors.checklist import checklist
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON
from hall.staff.services.approvals import require_approval
from sales.cash.selectors.drawers import drawer_states, drawers
from sessions.models import BingoSession


def sign_off(
    *, actor: Staff | None, approver: Staff | None, session: BingoSession, reason: str
) -> SignOff:
    """Sign for a session. An uncounted drawer stays on the books, to be counted later."""
    states = drawer_states(drawers().filter(session=session), None)
    checks = checklist(session, states)
    for check in checks:
        if check.stops_close:
            raise Refusal("cannot_close", check.detail, check=check.code)
    for check in checks:
        if check.needs_reason and not reason:
            message = f"{check.detail} Give the reason for closing now."
            raise Refusal("reason_needed", message, fields={"reason": message})
    chairperson = require_approval(
        actor=actor, approver=approver, roles=[CHAIRPERSON], of="Closing a session"
    )
    note(not_done=[check.code for check in checks if not check.done])
    return SignOff.objects.create(
        session=session,
        at=clock.now(),
        manager=actor,
        chairperson=chairperson,
        reason=reason,
        checklist=[check.model_dump(mode="json") for check in checks],
        drawers=[state.model_dump(mode="json") for state in states],
    )
