"""Money comes back out of a pot when the sales that it came from turn out not to be real."""

from dataclasses import replace

from progressives.rules.money import Change, without_cap_history
from progressives.rules.plan import PotPlan
from progressives.rules.state import PotState


def drain(plan: PotPlan, state: PotState, cents: int) -> Change:
    """Take up to this much, from the seed first. A pot never goes below what a new one holds."""
    from_seed = min(cents, state.seed_cents)
    from_pot = min(cents - from_seed, max(state.balance_cents - plan.start_cents, 0))
    left = replace(
        state, balance_cents=state.balance_cents - from_pot, seed_cents=state.seed_cents - from_seed
    )
    return Change(without_cap_history(plan, left), -from_pot - from_seed)
