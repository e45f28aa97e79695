"""When late sales are voided, what they put into a pot is taken out again."""

from dataclasses import replace

from progressives.models import PotMove, PotPlay
from progressives.rules import money
from progressives.rules.lowering import drain
from progressives.rules.state import PotState
from progressives.selectors.stakes import occasion_of
from progressives.services.moves import move_pot
from sessions.selectors.sessions import booking_for

Kind = PotMove.Kind
REASON = "Late sales were voided."


def stake_on(play: PotPlay, sales_cents: int) -> money.Stake:
    """Return what the session would have played for on these sales."""
    share = money.share_from(play.plan, sales_cents)
    return money.stake(play.plan, _opening(play), share_cents=share, on=occasion_of(play))


def lower_stake(play: PotPlay, *, sales_cents: int, prize_cents: int) -> list[PotMove]:
    """Lower the session's share and prize. If the pot was won, the moves say what is not due."""
    plan, opening = play.plan, _opening(play)
    was_share, was_prize = play.share_cents, play.prize_cents
    play.sales_cents, play.prize_cents = sales_cents, prize_cents
    play.share_cents = money.share_from(plan, sales_cents)
    if play.status != PotPlay.Status.WON:
        play.must_go = play.must_go and stake_on(play, sales_cents).must_go
    play.save()
    if _completion(play) is None:
        return []
    was, now = (money.fill(plan, opening, share) for share in (was_share, play.share_cents))
    not_due = to_pot = 0
    if play.status == PotPlay.Status.WON:
        not_due = was_prize - prize_cents
        to_pot = min(was_prize, was.state.balance_cents) - min(prize_cents, now.state.balance_cents)
    # What the winners give up passes back through the pot, so that its control sheet adds up.
    held = play.pot.state
    passing = replace(held, balance_cents=held.balance_cents + to_pot)
    drained = _drained(play, was.added_cents - now.added_cents - to_pot)
    return [
        *_move(play, Kind.WON, money.Change(passing, 0, to_pot - not_due, -not_due)),
        *_move(play, Kind.LATE_SALES, money.Change(drained.state, drained.added_cents - to_pot)),
    ]


def lower_unplayed(play: PotPlay, cents: int) -> list[PotMove]:
    """Take out the fall in a consolation that went to start the next pot."""
    return _move(play, Kind.LATE_SALES, _drained(play, cents))


def _drained(play: PotPlay, cents: int) -> money.Change:
    """If a later session has won the money, the pot that has grown since does not pay for it."""
    raised = play.moves.filter(kind__in=(Kind.COMPLETED, Kind.LATE_SALES), added_cents__gt=0).last()
    wins = play.pot.moves.filter(kind=Kind.WON, undone_by=None).exclude(play=play)
    gone = raised is None or wins.filter(id__gt=raised.id, paid_cents__gt=0).exists()
    return money.Change(play.pot.state) if gone else drain(play.plan, play.pot.state, cents)


def _completion(play: PotPlay) -> PotMove | None:
    return play.moves.filter(kind=Kind.COMPLETED, undone_by=None).first()


def _opening(play: PotPlay) -> PotState:
    """Return the pot as it stood before this session's share went in."""
    completion = _completion(play)
    if completion is None:
        return play.pot.state
    return play.pot.moves.filter(id__lt=completion.id).latest("id").state


def _move(play: PotPlay, kind: PotMove.Kind, change: money.Change) -> list[PotMove]:
    if not (change.added_cents or change.guarantee_cents or change.paid_cents):
        return []
    return [move_pot(play.pot, kind, change, booking_for(play.session), play=play, reason=REASON)]
