"""These selectors find prizes that may have been paid by hand, from fallback sheets."""

from django.db.models import Q, QuerySet

from games.models import CallEntry
from hall.staff.models import Staff
from verification.prizes.models.prizes import Prize


def may_be_paid_already(prize: Prize) -> bool:
    """Tell whether this is its winner's first slip, won on a ball entered from a sheet."""
    closing = prize.closing
    if closing is None or closing.prizes.filter(player=prize.player_id, id__lt=prize.id).exists():
        return False
    calls = CallEntry.objects.filter(game=closing.part.game_id, action=CallEntry.Action.CALL)
    return closing.turn > 0 and any(call.late for call in calls[closing.turn - 1 : closing.turn])


def possible_payers(prize: Prize, asker: Staff) -> QuerySet[Staff]:
    """Return whoever has held cash in the prize's session, and the person who asks."""
    had_cash = Q(id__in=prize.session.drawers.values("staff"))
    return Staff.objects.filter(had_cash | Q(id=asker.id)).order_by("name")
