"""Figures that a manager enters for a pot, checked against its settings."""

from dataclasses import replace
from datetime import date

from core.money import dollars
from core.words import listed, short_date
from progressives.rules.money import Change, PotState, is_capped
from progressives.rules.plan import PotPlan


def restate(
    plan: PotPlan,
    state: PotState,
    *,
    balance_cents: int | None = None,
    seed_cents: int | None = None,
    count: int | None = None,
    capped_on: date | None = None,
) -> Change:
    """A cap date with no balance means at the cap. A pot taken below its cap loses the date."""
    if balance_cents is None:
        balance_cents = max(state.balance_cents, (capped_on and plan.cap_cents) or 0)
    seed = state.seed_cents if seed_cents is None else seed_cents
    still_capped = is_capped(plan, PotState(balance_cents, seed, state.count))
    dated = capped_on or (state.capped_on if still_capped else None)
    added = balance_cents + seed - state.balance_cents - state.seed_cents
    return Change(PotState(balance_cents, seed, count or state.count, dated), added)


def misfits(plan: PotPlan, old: PotState, new: PotState, today: date) -> dict[str, str]:
    """What is wrong with each figure that has changed."""
    faults = {}
    cap = plan.cap_cents
    if cap and plan.at_cap != "must_go" and new.balance_cents > max(cap, old.balance_cents):
        rest = " Enter the rest as its seed." if plan.at_cap == "seed" else ""
        faults["balance_cents"] = f"The {plan.name} is capped at {dollars(cap)}.{rest}"
    if new.seed_cents > old.seed_cents and plan.at_cap != "seed":
        faults["seed_cents"] = f"The {plan.name} has no seed."
    if new.count != old.count and plan.count_moves != "each_session":
        faults["count"] = (
            "This count follows from the cap date. Enter that instead."
            if plan.count_moves == "each_day_after_cap"
            else f"The {plan.name} has no count that moves."
        )
    if new.capped_on and new.capped_on != old.capped_on:
        if cap is None:
            faults["capped_on"] = f"The {plan.name} has no cap."
        elif not is_capped(plan, new):
            faults["capped_on"] = f"A pot below its cap of {dollars(cap)} has no cap date."
        elif new.capped_on > today:
            faults["capped_on"] = "The cap date cannot be in the future."
    return faults


def differences(old: PotState, new: PotState) -> str:
    """What the second person is asked to approve."""

    def shown(state: PotState) -> dict[str, str]:
        return {
            "balance": dollars(state.balance_cents),
            "seed": dollars(state.seed_cents),
            "count": str(state.count),
            "cap date": short_date(state.capped_on) if state.capped_on else "none",
        }

    was, now = shown(old), shown(new)
    return listed([f"{key} from {was[key]} to {now[key]}" for key in was if was[key] != now[key]])


def under_new_settings(old: PotPlan, new: PotPlan, state: PotState) -> PotState:
    """The money stays. A count that has risen stays too, and a raised cap loses its date."""
    still_rising = old.count_moves == new.count_moves == "each_session"
    risen = still_rising and state.count != old.base_count
    capped_on = state.capped_on if is_capped(new, state) else None
    return replace(state, count=state.count if risen else new.base_count, capped_on=capped_on)
