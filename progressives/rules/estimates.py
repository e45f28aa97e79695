"""Whether a pot's prize can still change before its game starts."""

from progressives.rules.money import PotState, is_capped
from progressives.rules.plan import PotPlan


def moves_with_sales(plan: PotPlan, state: PotState) -> bool:
    """Tell whether a sale or a refund in this session can change the prize."""
    pays_past_cap = plan.at_cap == "must_go" and plan.must_go_pays == "whole"
    return plan.growth == "share" and (pays_past_cap or not is_capped(plan, state))


def is_fixed(plan: PotPlan, state: PotState) -> bool:
    """Tell whether the prize stays the same whether or not another session wins the pot."""
    stays = plan.growth == "none" and plan.after_win != "seed_next"
    return stays and state.balance_cents == plan.start_cents
