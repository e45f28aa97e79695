"""These rules change a consolation: at the cap, and when it comes to more than its jackpot."""

from games.prizes import PrizePlan
from hall.house_rules import HouseRules
from progressives.rules.plan import PotPlan
from progressives.rules.state import PotState


def capped_consolation(plan: PotPlan, opening: PotState) -> PrizePlan | None:
    """Return what replaces the part's own prize, if the pot is capped before tonight's share."""
    return plan.capped_consolation if plan.is_capped(opening.balance_cents) else None


def jackpot_and_consolation(
    plan: PotPlan, rules: HouseRules, *, jackpot_cents: int, consolation_cents: int
) -> tuple[int, int]:
    """Return both amounts. A prize that is paid beside its pot is no consolation, so it stays."""
    if plan.after.pays_both or consolation_cents <= jackpot_cents:
        return jackpot_cents, consolation_cents
    return {
        "pay_each_as_it_stands": (jackpot_cents, consolation_cents),
        "raise_the_jackpot": (consolation_cents, consolation_cents),
        "lower_the_consolation": (jackpot_cents, jackpot_cents),
    }[rules.high_consolation]
