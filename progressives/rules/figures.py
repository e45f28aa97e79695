"""These rules check the figures that a manager enters for a pot against its settings."""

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
    """Return the change that gives the pot these figures.

    A cap date with no balance puts the pot at its cap. A pot taken below its cap loses the date.
    """
    if balance_cents is None:
        balance_cents = max(state.balance_cents, (capped_on and plan.cap_cents) or 0)
    seed = state.seed_cents if seed_cents is None else seed_cents
    still_capped = is_capped(plan, PotState(balance_cents, seed, state.count))
    dated = capped_on or (state.capped_on if still_capped else None)
    added = balance_cents + seed - state.balance_cents - state.seed_cents
    return Change(PotState(balance_cents, seed, count or state.count, dated), added)


def misfits(plan: PotPlan, old: PotState, new: PotState, today: date) -> dict[str, str]:
    """Say what is wrong with each figure that has changed."""
    faults = {}
    cap, most = plan.cap_cents, plan.cap.most_held_cents
    if most and new.balance_cents > max(most, old.balance_cents):
        rest = " Enter the rest as its seed." if plan.cap.has_seed else ""
        faults["balance_cents"] = f"The {plan.name} is capped at {dollars(most)}.{rest}"
    if new.seed_cents > old.seed_cents and not plan.cap.has_seed:
        faults["seed_cents"] = f"The {plan.name} has no seed."
    if new.count != old.count and not plan.counting.is_stored:
        faults["count"] = (
            "This count follows from the cap date. Enter that instead."
            if plan.counting.follows_cap_date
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
    """Word the changes that the second person is asked to approve."""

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
    """Keep the money, and a count that has risen. A pot below its new cap loses its cap date."""
    still_rising = old.counting.is_stored and new.counting.is_stored
    risen = still_rising and state.count != old.base_count
    capped_on = state.capped_on if is_capped(new, state) else None
    return replace(state, count=state.count if risen else new.base_count, capped_on=capped_on)
