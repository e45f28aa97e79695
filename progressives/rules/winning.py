"""Which valid bingos win a pot, and why the others miss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from progressives.rules.plan import PotPlan


@dataclass(frozen=True)
class Ruling:
    outcome: Literal["wins", "early", "needs_ticket", "misses"]
    reason: str


def rule_on_count(
    plan: PotPlan, *, count: int, must_go: bool, completed_on: int, claimed_on: int
) -> Ruling:
    if must_go:
        return Ruling("wins", "It must go tonight.")
    if claimed_on > count:
        in_time = completed_on == count or (completed_on < count and plan.won_by == "within_count")
        done = f"Complete on call {completed_on}, but claimed" if in_time else "Claimed"
        return Ruling("misses", f"{done} on call {claimed_on}. The count is {count}.")
    if plan.won_by == "within_count":
        return Ruling("wins", f"Claimed on call {claimed_on}, within {count}.")
    if claimed_on < count:
        outcome: Literal["early", "misses"] = "misses" if plan.early_cents is None else "early"
        return Ruling(outcome, f"Claimed on call {claimed_on}, before call {count}.")
    if completed_on < count:
        return Ruling("misses", f"Complete on call {completed_on}, not on call {count}.")
    return Ruling("wins", f"Complete and claimed on call {count}.")


def lucky_call(plan: PotPlan, indicator: int | None, calls: Sequence[int]) -> int | None:
    """The place in the record of this game's lucky number, once it has been called."""
    if indicator not in calls:
        return None
    place = calls.index(indicator) + 1 + (plan.lucky_call == "after_indicator")
    return place if place <= len(calls) else None


def rule_on_luck(
    plan: PotPlan, *, lucky: int | None, must_go: bool, completed_on: int, has_ticket: bool
) -> Ruling:
    """`must_go` is true only on the MUST GO part, where the indicator is not used."""
    number = f"the {plan.name} number"
    if not must_go and lucky is None:
        return Ruling("misses", f"There is no {plan.name} number yet in this game.")
    if not must_go and completed_on != lucky:
        return Ruling("misses", f"Complete on call {completed_on}; {number} was call {lucky}.")
    why = "It must go on this part." if must_go else f"Complete on {number}."
    if plan.product and not has_ticket:
        return Ruling("needs_ticket", f"{why} It needs a receipt with a ticket and a regular book.")
    return Ruling("wins", why)
