"""These rules tell whether a pot's prize can still change before its game starts."""

from progressives.rules.money import is_capped
from progressives.rules.plan import PotPlan
from progressives.rules.state import PotState


def moves_with_sales(plan: PotPlan, state: PotState) -> bool:
    """Tell whether a sale or a refund in this session can change the prize."""
    pays_past_cap = plan.cap.most_paid_cents is None
    return plan.growing.follows_sales and (pays_past_cap or not is_capped(plan, state))


def is_fixed(plan: PotPlan, state: PotState) -> bool:
    """Tell whether the prize stays the same whether or not another session wins the pot."""
    stays = not (plan.growing.grows or plan.after.seeds_next_pot)
    return stays and state.balance_cents == plan.start_cents
