"""A manager's entries in a pot's figures."""

from hall.errors import BadInput, Refusal
from hall.models import Staff
from hall.runner import command, note
from progressives.models import Pot, PotMove
from progressives.rules.figures import misfits, restate
from progressives.rules.money import Change
from progressives.selectors.pots import get_pot, played_for
from progressives.services.moves import move_pot
from progressives.shapes.pots import Figures
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import booking_for


def _checked_change(pot: Pot, figures: Figures) -> Change:
    change = restate(pot.plan, pot.state, **figures.model_dump(include=set(Figures.model_fields)))
    if faults := misfits(pot.plan, pot.state, change.state, business_date_now()):
        raise BadInput("bad_input", " ".join(faults.values()), fields=faults)
    note(pot=pot.code, before=pot.state, after=change.state)
    return change


@command("pot.opened", urgent=True)
def enter_opening(*, actor: Staff | None, code: str, figures: Figures) -> Pot:
    """What a hall brings with it from its old books."""
    pot = get_pot(code)
    if played_for(pot):
        raise Refusal(
            "pot_played_for",
            f"The {pot.name} has been played for. Make an adjustment, with a second person.",
        )
    change = _checked_change(pot, figures)
    if change.state != pot.state:
        move_pot(pot, PotMove.Kind.OPENING, change, booking_for(None))
    return pot
