"""These reads give what one game of a side game plays for. A session has many such games."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from progressives.models import Pot
from progressives.rules import money
from progressives.rules.play_offs import latest_reached
from progressives.rules.state import Occasion, PotState
from progressives.selectors.play_offs import order_of_day
from sessions.models import BingoSession


def side_play_off(pot: Pot, session_type: str, day: date, order: Sequence[str]) -> date | None:
    """Return the date of the latest play-off that such a session has reached."""
    since = pot.played_off_on or day
    return latest_reached(
        pot.plan.play_offs, since=since, day=day, session_type=session_type, order=order
    )


def side_occasion(pot: Pot, session: BingoSession) -> Occasion:
    day = session.business_date
    if not pot.plan.play_offs:
        return Occasion(day)
    play_off_on = side_play_off(pot, session.session_type.code, day, order_of_day())
    return Occasion(day, play_off_on=play_off_on)


def before_tally(pot: Pot, session: BingoSession) -> PotState:
    """Return the figures without this session among those at the cap, so that it counts once."""
    state = pot.state
    last = pot.moves.filter(session=session).last() if state.capped_sessions else None
    if last is None or not last.capped_sessions:
        return state
    others = state.capped_sessions - 1
    return replace(state, capped_sessions=others, capped_on=state.capped_on if others else None)


def side_stake(pot: Pot, session: BingoSession, share_cents: int) -> money.Stake:
    state, on = before_tally(pot, session), side_occasion(pot, session)
    return money.stake(pot.plan, state, share_cents=share_cents, on=on)
