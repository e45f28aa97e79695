"""The set-up page and the printed game guide give a pot's rules in these sentences."""

from collections.abc import Sequence

from core.money import spoken_dollars
from progressives.rules.plan import PotPlan


def summarize(
    plan: PotPlan,
    *,
    product: str = "",
    sessions: Sequence[str] = (),
    closed_days_count: bool = True,
) -> list[str]:
    """Word the rules. `product` and `sessions` name the plan's product and session types."""
    product = product or plan.product or ""
    least = spoken_dollars(plan.minimum_cents)
    sentences = [
        _sessions(sessions),
        plan.growing.sentence(product),
        f"Its winners share at least {least}." if plan.minimum_cents else "",
        *plan.winning.sentences(product),
        plan.counting.sentence(closed_days_count),
        _cap(plan),
        plan.after.sentence,
        _restart(plan),
    ]
    return [sentence for sentence in sentences if sentence]


def _sessions(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"The {', '.join(names[:-1])} and {names[-1]} sessions share this pot."
    return f"Only the {names[0]} session plays for it." if names else "All sessions share this pot."


def _cap(plan: PotPlan) -> str:
    if plan.cap_cents is None:
        return "It has no cap." if plan.growing.grows else ""
    return plan.cap.sentence(spoken_dollars(plan.cap_cents))


def _restart(plan: PotPlan) -> str:
    start = spoken_dollars(plan.start_cents)
    consolation = "the consolation" if plan.after.seeds_next_pot else ""
    sources = [words for words in (plan.cap.left_for_next_pot, consolation) if words]
    least = f" (at least {start})" if plan.start_cents else ""
    money = f"with {' and '.join(sources)}{least}" if sources else f"at {start}"
    count = f", and the count returns to {plan.base_count}" if plan.counting.moves else ""
    return f"After a win the next pot starts {money}{count}."
