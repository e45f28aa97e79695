"""This command sets the way in which the proceeds are shared."""

from accounting.month_end.models import SignedMonth
from accounting.statements.models import SharingTerms
from accounting.statements.selectors.terms import sharing_list
from accounting.statements.shapes import SharingPlan
from core.commands import command, note
from core.errors import Refusal
from core.versions import require_unchanged
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON
from hall.staff.services.approvals import require_approval
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now


def reaches_the_past(plan: SharingPlan) -> bool:
    """Say whether these terms would begin before a session of a month that is over."""
    over = BingoSession.objects.filter(business_date__lt=business_date_now().replace(day=1))
    return over.filter(business_date__gte=plan.month.replace(day=1)).exists()


@command("sharing.set")
def set_sharing(
    *,
    actor: Staff | None,
    approver: Staff | None = None,
    plan: SharingPlan,
    version: str | None = None,
) -> SharingTerms:
    """Set the way of sharing, and its rates, from a month on.

    A wrong rate is often found at month end, so a month that is over can be put right until it
    is signed. That changes what the charities get, and so the chairperson must agree.
    """
    require_unchanged(version, sharing_list().version, "the way of sharing")
    month = plan.month.replace(day=1)
    if signed := SignedMonth.objects.filter(month__gte=month).last():
        message = f"{signed.month:%B %Y} is signed, and never changes. Start from a later month."
        raise Refusal("month_signed", message, fields={"month": message})
    if reaches_the_past(plan):
        what = f"{month:%B %Y} is over. Changing how it is shared"
        require_approval(actor=actor, approver=approver, roles=[CHAIRPERSON], of=what)
    rates = plan.model_dump(include=set(SharingPlan.model_fields) - {"month"})
    terms, _ = SharingTerms.objects.update_or_create(month=month, defaults=rates)
    note(month=month, **rates)
    return terms
