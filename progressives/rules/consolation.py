"""When a consolation would come to more than its jackpot."""

from hall.house_rules import HouseRules
from progressives.rules.plan import PotPlan


def jackpot_and_consolation(
    plan: PotPlan, rules: HouseRules, *, jackpot_cents: int, consolation_cents: int
) -> tuple[int, int]:
    """A prize that is paid beside its pot is no consolation, and is left alone."""
    if plan.after_win == "pay_both" or consolation_cents <= jackpot_cents:
        return jackpot_cents, consolation_cents
    return {
        "pay_each_as_it_stands": (jackpot_cents, consolation_cents),
        "raise_the_jackpot": (consolation_cents, consolation_cents),
        "lower_the_consolation": (jackpot_cents, jackpot_cents),
    }[rules.high_consolation]
