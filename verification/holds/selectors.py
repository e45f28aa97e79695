"""This selector finds the winners' details that are due to be erased."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from core import clock
from hall.details.selectors.hall import the_hall
from verification.prizes.models.payments import Payment, WinnerDetails
from verification.prizes.models.prizes import Prize


def details_past_keeping() -> QuerySet[WinnerDetails]:
    """Return the winners' details that are older than the hall keeps them.

    Details are still needed while the prize is owed, or while what was withheld has not been sent.
    """
    before = clock.sure_now() - timedelta(days=the_hall().rules.winner_details_days)
    unsettled = Payment.objects.filter(
        Q(at__gte=before) | Q(remittance__at__gte=before) | Q(withheld_cents__gt=0, remittance=None)
    )
    return (
        WinnerDetails.objects.filter(at__lt=before)
        .exclude(prize__status=Prize.Status.OWED, prize__amount_cents__gt=0)
        .exclude(prize__in=unsettled.values("prize"))
    )
