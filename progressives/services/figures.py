"""A manager enters or corrects a pot's figures with these commands."""

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.questions import ask
from core.words import short_day
from hall import likely
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from progressives.models import Pot, PotMove
from progressives.rules.figures import differences, misfits, restate
from progressives.rules.money import Change, fill
from progressives.selectors.pots import get_pot, played_for
from progressives.selectors.unrefunded import uncompleted_plays, unrefunded_shares
from progressives.services.moves import move_pot
from progressives.services.pot_play import session_playing_for
from progressives.services.side_games import side_session_playing_for
from progressives.services.ticket_moves import pass_on_adjustment
from progressives.shapes.pots import Figures, PotAdjustment
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import booking_for


def require_out_of_play(pot: Pot) -> None:
    """Refuse while a session is playing for the pot, since an announced prize cannot change."""
    if session := session_playing_for(pot) or side_session_playing_for(pot):
        raise Refusal(
            "pot_in_use",
            f"{session} is playing for the {pot.name}. Wait until its games are over.",
        )


def _checked_change(pot: Pot, figures: Figures) -> Change:
    change = restate(pot.plan, pot.state, **figures.model_dump(include=set(Figures.model_fields)))
    if faults := misfits(pot.plan, pot.state, change.state, business_date_now()):
        raise BadInput("bad_input", " ".join(faults.values()), fields=faults)
    note(pot=pot.code, before=pot.state, after=change.state)
    return change


def _question_figures(pot: Pot, change: Change, *, opening: bool) -> None:
    """Ask about an unlikely figure. An opening one can be compared only with the settings."""
    old, new = pot.state, change.state
    largest = pot.plan.cap_cents or likely.LARGEST_POT_CENTS
    doubtful = (
        new.balance_cents > max(largest, old.balance_cents)
        or new.seed_cents > max(largest, old.seed_cents)
        or new.count < min(pot.plan.base_count, old.count)
    )
    if not opening:
        doubtful |= abs(change.added_cents) > likely.LARGEST_POT_ADJUSTMENT_CENTS
        doubtful |= abs(new.count - old.count) > likely.LARGEST_COUNT_ADJUSTMENT
    if doubtful:
        ask(f"That changes the {pot.name}’s {differences(pot.plan, old, new)}. Is it right?")


@command("pot.opened", urgent=True)
def enter_opening(*, actor: Staff | None, code: str, figures: Figures) -> Pot:
    """Enter the figures that a hall brings with it from its old books."""
    pot = get_pot(code)
    if played_for(pot):
        raise Refusal(
            "pot_played_for",
            f"The {pot.name} has been played for. Make an adjustment, with a second person.",
        )
    change = _checked_change(pot, figures)
    if change.state != pot.state:
        _question_figures(pot, change, opening=True)
        move_pot(pot, PotMove.Kind.OPENING, change, booking_for(None))
    return pot


@command("pot.adjusted", urgent=True)
def adjust_pot(
    *, actor: Staff | None, approver: Staff | None, code: str, adjustment: PotAdjustment
) -> Pot:
    pot = get_pot(code)
    require_out_of_play(pot)
    if adjustment.last_move_id not in (None, pot.moves.latest("id").id):
        raise Refusal(
            "changed_meanwhile", f"The {pot.name} has just changed. Reload, and look again."
        )
    change = _checked_change(pot, adjustment)
    if change.state == pot.state:
        raise BadInput("bad_input", "Those are the pot's present figures. Change at least one.")
    _question_figures(pot, change, opening=False)
    moved = f"the {pot.name}’s {differences(pot.plan, pot.state, change.state)}"
    details = {
        "reason": adjustment.reason,
        "approver": require_approval(
            actor=actor, approver=approver, roles=SECOND_PERSONS, of=f"Changing {moved}"
        ),
    }
    booking = booking_for(None)
    pass_on_adjustment(move_pot(pot, PotMove.Kind.ADJUSTED, change, booking, **details), booking)
    note(reason=adjustment.reason)
    return pot


@command("pot.unrefunded_moved", urgent=True)
def move_unrefunded(
    *, actor: Staff | None, approver: Staff | None, code: str, session_id: int
) -> Pot:
    pot = get_pot(code)
    plays = uncompleted_plays().filter(pot=pot, session=session_id)
    share = next(iter(unrefunded_shares(plays)), None)
    if share is None:
        raise Refusal("nothing_to_move", f"That session has nothing left for the {pot.name}.")
    if not share.ready:
        day = share.refunds_until
        raise Refusal(
            "refunds_open",
            f"Players can still collect refunds until the end of {short_day(day)}. "
            "Move the money after that.",
        )
    require_out_of_play(pot)
    approver = require_approval(
        actor=actor, approver=approver, roles=SECOND_PERSONS, of="Moving money into a pot"
    )
    play, change = plays.get(), fill(pot.plan, pot.state, share.share_cents)
    booking = booking_for(play.session)
    move_pot(pot, PotMove.Kind.UNREFUNDED, change, booking, play=play, approver=approver)
    note(session_id=session_id, pot=code, added_cents=change.added_cents)
    return pot
