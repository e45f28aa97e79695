"""These selectors find prizes that may have been paid, though the books do not show it."""

from django.db.models import Q, QuerySet

from games.models import CallEntry
from hall.backups import numbering
from hall.staff.models import Staff
from verification.prizes.models.prizes import Prize


def may_be_paid_already(prize: Prize) -> str:
    """Say why a prize that is owed may have been paid, or return "" if it cannot have been."""
    if numbering.predates_a_restore(numbering.PRIZE_SLIPS, prize.number):
        why = "was won before the hall was restored from a backup"
    elif _won_on_a_late_ball(prize):
        why = "was entered after its game was played"
    else:
        return ""
    return f"Prize {prize.number} {why}, so it may have been paid already."


def _won_on_a_late_ball(prize: Prize) -> bool:
    """Tell whether this is its winner's first slip, won on a ball that was entered afterwards."""
    closing = prize.closing
    if closing is None or closing.prizes.filter(player=prize.player_id, id__lt=prize.id).exists():
        return False
    calls = CallEntry.objects.filter(game=closing.part.game_id, action=CallEntry.Action.CALL)
    return closing.turn > 0 and any(call.late for call in calls[closing.turn - 1 : closing.turn])


def possible_payers(prize: Prize, asker: Staff) -> QuerySet[Staff]:
    """Return whoever has held cash in the prize's session, and the person who asks."""
    had_cash = Q(id__in=prize.session.drawers.values("staff"))
    return Staff.objects.filter(had_cash | Q(id=asker.id)).order_by("name")
