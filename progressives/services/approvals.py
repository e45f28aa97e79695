"""Some provinces require the regulator's approval of a pot's rules, which is recorded here."""

from datetime import date

from core import clock
from core.commands import command, note
from core.errors import BadInput
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from progressives.models import Pot
from progressives.selectors.approvals import Approvals
from progressives.selectors.pots import get_pot


@command("pot.approval_recorded")
def record_approval(*, actor: Staff | None, code: str, reference: str, approved_on: date) -> Pot:
    """Record an approval of the present rules, and of the prices in force or already set."""
    pot = get_pot(code)
    if approved_on > the_hall().today():
        raise BadInput.at("approved_on", "That date is still to come.")
    pot.approvals.create(
        reference=reference,
        approved_on=approved_on,
        settings=pot.settings,
        terms=sorted(Approvals().terms(pot)),
        at=clock.now(),
        actor=actor,
    )
    note(pot=code, reference=reference, approved_on=approved_on)
    return pot
