"""How a pot grows, how its count moves, and what a win leaves behind."""

from dataclasses import dataclass, replace
from datetime import date

from core.money import share_of
from progressives.rules.plan import MAX_COUNT, PotPlan


@dataclass(frozen=True)
class PotState:
    """A pot between sessions. A stepped pot holds what the next session plays for."""

    balance_cents: int
    seed_cents: int
    count: int
    capped_on: date | None = None


@dataclass(frozen=True)
class Change:
    """A new state, and where each cent of the difference came from or went."""

    state: PotState
    added_cents: int = 0  # By the hall, to the pot and its seed together.
    guarantee_cents: int = 0
    paid_cents: int = 0


@dataclass(frozen=True)
class Stake:
    """What one session plays for."""

    prize_cents: int
    count: int
    must_go: bool


def new_pot(plan: PotPlan) -> PotState:
    return PotState(plan.start_cents, 0, plan.base_count)


def share_from(plan: PotPlan, sales_cents: int) -> int:
    return share_of(max(sales_cents, 0), plan.share_bp) if plan.growth == "share" else 0


def fill(plan: PotPlan, state: PotState, cents: int) -> Change:
    """Add money. Past the cap it stays with the hall, goes to the seed, or swells a MUST GO."""
    if plan.cap_cents is None or plan.at_cap == "must_go":
        to_pot = cents
    else:
        to_pot = min(cents, max(plan.cap_cents - state.balance_cents, 0))
    to_seed = cents - to_pot if plan.at_cap == "seed" else 0
    filled = replace(
        state, balance_cents=state.balance_cents + to_pot, seed_cents=state.seed_cents + to_seed
    )
    return Change(filled, to_pot + to_seed)


def is_capped(plan: PotPlan, state: PotState) -> bool:
    return plan.cap_cents is not None and state.balance_cents >= plan.cap_cents


def count_after(plan: PotPlan, state: PotState, days_since_cap: int) -> int:
    if plan.count_moves == "each_session":
        return state.count
    daily = plan.count_moves == "each_day_after_cap" and state.capped_on is not None
    steps = max(days_since_cap, 0) if daily else 0
    return min(plan.base_count + steps * plan.count_step, MAX_COUNT)


def stake(plan: PotPlan, state: PotState, *, share_cents: int, days_since_cap: int) -> Stake:
    """Tonight's share of sales is part of tonight's prize."""
    filled = fill(plan, state, share_cents).state
    must_go = plan.at_cap == "must_go" and is_capped(plan, filled)
    prize = filled.balance_cents
    if must_go and plan.must_go_pays == "cap" and plan.cap_cents:
        prize = plan.cap_cents
    return Stake(max(prize, plan.minimum_cents), count_after(plan, state, days_since_cap), must_go)


def complete(plan: PotPlan, state: PotState, *, share_cents: int, on: date) -> Change:
    """Its game is completed: the share goes in, and a first game at the cap dates the cap."""
    change = fill(plan, state, share_cents)
    if state.capped_on is None and is_capped(plan, change.state):
        return replace(change, state=replace(change.state, capped_on=on))
    return change


def go_unwon(plan: PotPlan, state: PotState) -> Change:
    change = fill(plan, state, plan.step_cents if plan.growth == "step" else 0)
    step = plan.count_step if plan.count_moves == "each_session" else 0
    return replace(change, state=replace(change.state, count=min(state.count + step, MAX_COUNT)))


def win(plan: PotPlan, state: PotState, *, prize_cents: int, unplayed_cents: int = 0) -> Change:
    """Pay the prize, and start the next build from the seed and any consolation not played."""
    guarantee = max(prize_cents - state.balance_cents, 0)
    kept = state.balance_cents + guarantee - prize_cents + state.seed_cents + unplayed_cents
    put_up = max(plan.start_cents - kept, 0)
    total = kept + put_up
    capped = plan.cap_cents is not None and plan.at_cap != "must_go"
    balance = min(total, plan.cap_cents or 0) if capped else total
    rebuilt = PotState(balance, total - balance, plan.base_count)
    return Change(rebuilt, unplayed_cents + put_up, guarantee, prize_cents)
