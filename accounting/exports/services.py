"""This command saves the hall's own accounts."""

from accounting.exports.models import BookMapping
from accounting.exports.plans import BookkeepingPlan
from accounting.exports.selectors import bookkeeping_plan
from core import commands
from core.commands import command, note
from core.versions import require_unchanged, version_of
from hall.staff.models import Staff


@command("bookkeeping.saved")
def save_bookkeeping(
    *, actor: Staff | None, plan: BookkeepingPlan, version: str | None = None
) -> None:
    """Replace the whole mapping. Signed months keep the accounts that they have."""
    old = bookkeeping_plan()
    require_unchanged(version, version_of(old), "the bookkeeper's accounts")
    facts = plan.model_dump(mode="json", include=set(BookkeepingPlan.model_fields))
    if facts != old.model_dump(mode="json"):
        BookMapping.objects.create(plan=facts, entry_number=commands.current().number)
    keys = sorted(old.accounts.keys() | plan.accounts.keys())
    note(program=plan.program, accounts=[key for key in keys if old.own(key) != plan.own(key)])
