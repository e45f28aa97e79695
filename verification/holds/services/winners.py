"""These commands show a winner's details, logging each viewing, and erase old ones."""

from core.commands import command, note
from core.database.erasing import leave_no_trace
from core.errors import NotFound
from hall.staff.models import Staff
from verification.holds.selectors import details_past_keeping
from verification.prizes.models.payments import WinnerDetails


@command("winner.viewed")
def view_winner(*, actor: Staff, number: int) -> WinnerDetails:
    details = WinnerDetails.objects.filter(prize__number=number).select_related("prize").first()
    if details is None:
        raise NotFound("no_details", f"No details are kept for the winner of prize {number}.")
    note(session_id=details.prize.session_id, prize=number)
    return details


@command("winners.purged")
def purge_winners(*, actor: None = None) -> int:
    numbers = list(details_past_keeping().values_list("prize__number", flat=True))
    details_past_keeping().delete()
    leave_no_trace()
    note(prizes=numbers)
    return len(numbers)
