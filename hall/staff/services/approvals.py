"""These services check a second person's approval, given by PIN on the asker's own screen."""

from collections.abc import Sequence
from typing import Any

from core.commands import note
from core.errors import NotAllowed
from core.words import listed
from hall.details.selectors.hall import is_practice
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from hall.staff.selectors import people_who_hold
from hall.staff.services.lockout import ELSEWHERE, Place, identify


def check_pin(*, username: str, pin: str, place: Place = ELSEWHERE) -> Staff:
    """Return the approver whose PIN this is.

    This runs before the write lock is taken, so that a wrong PIN is counted and not rolled back.
    """
    staff = identify(username=username, secret="PIN", given=pin, place=place)
    if staff is None:
        raise NotAllowed("approval_refused", "That PIN is not right.")
    return staff


def require_approval(
    *, actor: Staff | None, approver: Staff | None, roles: Sequence[str], of: str
) -> Staff:
    """Refuse unless someone else, in one of `roles`, has approved. Screens then ask for a PIN."""
    # Whoever issued a token, or keeps it, cannot be the second person for its requests.
    askers = [actor.token.issued_by, actor.token.keeper] if actor and actor.is_program else [actor]
    # They are read again, because the approver may have been removed since their PIN was checked.
    others = [staff for staff in people_who_hold(*roles) if staff not in askers]
    if approver and approver in others:
        note(approved_by=approver.username)
        return approver
    details: dict[str, Any] = {
        "approvers": [
            {"username": staff.username, "name": staff.name} for staff in others if staff.pin_hash
        ]
    }
    if is_practice():
        details["practice_pin"] = PRACTICE_PIN
    raise NotAllowed(
        "approval_refused" if approver else "approval_needed",
        f"{of} needs the PIN of a second person: a {listed(roles, 'or')}.",
        **details,
    )


def require_role(*, actor: Staff, approver: Staff | None, roles: Sequence[str], of: str) -> Staff:
    """Let someone who holds one of `roles` act alone. Anyone else needs such a person's PIN."""
    if actor.holds(*roles):
        return actor
    return require_approval(actor=actor, approver=approver, roles=roles, of=of)
