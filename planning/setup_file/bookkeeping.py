"""This section of the file holds the hall's own accounts. An import removes none of them."""

from accounting.exports.plans import BookkeepingPlan
from accounting.exports.selectors import bookkeeping_plan
from accounting.exports.services import save_bookkeeping
from hall.staff.models import Staff
from planning.setup_file.section import Section


def _load(actor: Staff | None, plan: BookkeepingPlan) -> None:
    if plan != BookkeepingPlan():
        own = bookkeeping_plan()
        merged = {"program": plan.program or own.program, "accounts": own.accounts | plan.accounts}
        save_bookkeeping(actor=actor, plan=plan.model_copy(update=merged))


BOOKKEEPING = Section("bookkeeping", BookkeepingPlan, bookkeeping_plan, _load, optional=True)
