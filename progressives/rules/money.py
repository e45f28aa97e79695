"""These rules move a pot's money and its count, as its mechanisms direct."""

from dataclasses import dataclass, replace
from datetime import date

from progressives.rules.plan import PotPlan


@dataclass(frozen=True)
class PotState:
    """These are a pot's figures between sessions.

    A stepped pot holds what the next session plays for.
    """

    balance_cents: int
    seed_cents: int
    count: int
    capped_on: date | None = None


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
    return plan.cap_cents is not None and state.balance_cents >= plan.cap_cents


def count_after(plan: PotPlan, state: PotState, days_since_cap: int) -> int:
    return plan.counting.count_for(state, days_since_cap)


def stake(plan: PotPlan, state: PotState, *, share_cents: int, days_since_cap: int) -> Stake:
    """Return what a session plays for. Its own share of sales is part of its prize."""
    filled = fill(plan, state, share_cents).state
    must_go = plan.cap.must_go_at(filled.balance_cents)
    prize = plan.cap.prize_from(filled.balance_cents)
    return Stake(max(prize, plan.minimum_cents), count_after(plan, state, days_since_cap), must_go)


def complete(plan: PotPlan, state: PotState, *, share_cents: int, on: date) -> Change:
    """Put in the share of a completed game. The first game at the cap sets the cap date."""
    change = fill(plan, state, share_cents)
    if state.capped_on is None and is_capped(plan, change.state):
        return replace(change, state=replace(change.state, capped_on=on))
    return change


def go_unwon(plan: PotPlan, state: PotState) -> Change:
    change = fill(plan, state, plan.growing.unwon_cents)
    count = plan.counting.after_unwon(state.count)
    return replace(change, state=replace(change.state, count=count))


def win(plan: PotPlan, state: PotState, *, prize_cents: int, unplayed_cents: int = 0) -> Change:
    """Pay the prize, and start the next build from the seed and any consolation not played."""
    guarantee = max(prize_cents - state.balance_cents, 0)
    kept = state.balance_cents + guarantee - prize_cents + state.seed_cents + unplayed_cents
    put_up = max(plan.start_cents - kept, 0)
    total = kept + put_up
    most = plan.cap.most_held_cents
    balance = total if most is None else min(total, most)
    rebuilt = PotState(balance, total - balance, plan.base_count)
    return Change(rebuilt, unplayed_cents + put_up, guarantee, prize_cents)
