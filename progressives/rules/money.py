"""These rules move a pot's money and its count, as its mechanisms direct."""

from dataclasses import dataclass, replace
from datetime import date

from progressives.rules.plan import PotPlan
from progressives.rules.state import Occasion, PotState


@dataclass(frozen=True)
class Change:
    """A change gives the new state, and where each cent of the difference came from or went."""

    state: PotState
    added_cents: int = 0  # The hall adds this to the pot and its seed together.
    guarantee_cents: int = 0
    paid_cents: int = 0


@dataclass(frozen=True)
class Stake:
    """A stake is what one session plays for."""

    prize_cents: int
    count: int
    must_go: bool


def new_pot(plan: PotPlan) -> PotState:
    return PotState(plan.start_cents, 0, plan.base_count)


def share_from(plan: PotPlan, sales_cents: int) -> int:
    return plan.growing.share_from(sales_cents)


def fill(plan: PotPlan, state: PotState, cents: int) -> Change:
    """Add money. Past the cap it stays with the hall, goes to the seed, or swells a MUST GO."""
    most = plan.cap.most_held_cents
    to_pot = cents if most is None else min(cents, max(most - state.balance_cents, 0))
    to_seed = cents - to_pot if plan.cap.has_seed else 0
    filled = replace(
        state, balance_cents=state.balance_cents + to_pot, seed_cents=state.seed_cents + to_seed
    )
    return Change(filled, to_pot + to_seed)


def is_capped(plan: PotPlan, state: PotState) -> bool:
    return plan.is_capped(state.balance_cents)


def without_cap_history(plan: PotPlan, state: PotState) -> PotState:
    """A pot that is taken below its cap loses its cap date, and its tally of sessions there."""
    return state if is_capped(plan, state) else replace(state, capped_on=None, capped_sessions=0)


def must_go(plan: PotPlan, state: PotState, on: Occasion) -> bool:
    """Tell whether a session must pay out a pot that holds this, with the session's own share."""
    if on.play_off_on and on.play_off_on > (state.played_off_on or date.min):
        return True
    nth = plan.going.session_at_cap
    if nth and is_capped(plan, state) and state.sessions_at_cap + 1 >= nth:
        return True
    return plan.cap.must_go_at(state.balance_cents)


def stake(plan: PotPlan, state: PotState, *, share_cents: int, on: Occasion) -> Stake:
    """Return what a session plays for. Its own share of sales is part of its prize."""
    filled = fill(plan, state, share_cents).state
    prize = max(plan.cap.prize_from(filled.balance_cents), plan.minimum_cents)
    return Stake(prize, plan.counting.count_for(state, on), must_go(plan, filled, on))


def complete(plan: PotPlan, state: PotState, *, share_cents: int, on: date) -> Change:
    """Put in the share of a completed game. The first game at the cap sets the cap date."""
    change = fill(plan, state, share_cents)
    if not is_capped(plan, change.state):
        return change
    tallied = replace(
        change.state, capped_on=state.capped_on or on, capped_sessions=state.sessions_at_cap + 1
    )
    return replace(change, state=tallied)


def go_unwon(plan: PotPlan, state: PotState, *, on: date) -> Change:
    """Raise the count and add the step, after a session that completed the game."""
    return fill(plan, plan.counting.after_unwon(state, on), plan.growing.unwon_cents)


def win(
    plan: PotPlan,
    state: PotState,
    *,
    prize_cents: int,
    unplayed_cents: int = 0,
    play_off_on: date | None = None,
) -> Change:
    """Pay the prize, and start the next build from the seed and any consolation not played."""
    guarantee = max(prize_cents - state.balance_cents, 0)
    kept = state.balance_cents + guarantee - prize_cents + state.seed_cents + unplayed_cents
    put_up = max(plan.start_cents - kept, 0)
    total = kept + put_up
    most = plan.cap.most_held_cents
    balance = total if most is None else min(total, most)
    played_off = max(filter(None, (state.played_off_on, play_off_on)), default=None)
    rebuilt = PotState(balance, total - balance, plan.base_count, played_off_on=played_off)
    return Change(rebuilt, unplayed_cents + put_up, guarantee, prize_cents)
