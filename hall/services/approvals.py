"""A second person's approval, given by PIN on the screen of whoever asks."""

from collections.abc import Sequence

from hall.credentials import pin_matches
from hall.errors import NotAllowed
from hall.models import Staff
from hall.runner import note


def check_pin(*, username: str, pin: str) -> Staff:
    """Slow, so it runs before the write lock is taken."""
    staff = Staff.objects.filter(username=username, is_active=True).first()
    if staff is None or not pin_matches(pin, staff.pin_hash):
        raise NotAllowed("approval_refused", "That PIN is not right.")
    return staff


def require_approval(
    *, actor: Staff | None, approver: Staff | None, roles: Sequence[str], of: str
) -> Staff:
    """Refuse unless someone else, in one of `roles`, has approved. Screens then ask for a PIN."""
    if approver and approver != actor and approver.holds(*roles):
        note(approved_by=approver.username)
        return approver
    approvers = [
        {"username": staff.username, "name": staff.name}
        for staff in Staff.objects.filter(is_active=True)
        if staff != actor and staff.holds(*roles)
    ]
    raise NotAllowed(
        "approval_refused" if approver else "approval_needed",
        f"{of} needs the PIN of a second person: a {' or '.join(roles)}.",
        approvers=approvers,
    )
