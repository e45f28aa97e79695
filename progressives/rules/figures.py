"""These rules check the figures that a manager enters for a pot against its settings."""

from dataclasses import replace
from datetime import date

from core.money import dollars
from core.words import listed, short_date
from progressives.rules.money import Change, is_capped, without_cap_history
from progressives.rules.plan import PotPlan
from progressives.rules.state import PotState


def restate(
    plan: PotPlan,
    state: PotState,
    *,
    balance_cents: int | None = None,
    seed_cents: int | None = None,
    count: int | None = None,
    capped_on: date | None = None,
    capped_sessions: int | None = None,
    unwon_sessions: int | None = None,
) -> Change:
    """Return the change that gives the pot these figures.

    A cap date with no balance puts the pot at its cap. A pot taken below its cap loses the date.
    """
    if balance_cents is None:
        balance_cents = max(state.balance_cents, (capped_on and plan.cap_cents) or 0)
    seed = state.seed_cents if seed_cents is None else seed_cents
    new = without_cap_history(plan, replace(state, balance_cents=balance_cents, seed_cents=seed))
    if capped_sessions is not None:
        new = replace(new, capped_sessions=capped_sessions)
        new = new if capped_sessions else replace(new, capped_on=None)
    if unwon_sessions is not None:
        new = replace(new, unwon_sessions=unwon_sessions)
    if count:  # It is the next session's count, so a new week must not raise it again.
        new = replace(new, count=count, unwon_on=None)
    added = balance_cents + seed - state.balance_cents - state.seed_cents
    return Change(replace(new, capped_on=capped_on or new.capped_on), added)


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
    if new.capped_sessions > old.capped_sessions and not is_capped(plan, new):
        faults["capped_sessions"] = f"The {plan.name} is not at a cap."
    if new.unwon_sessions != old.unwon_sessions:
        if not plan.counting.tallies_sessions:
            faults["unwon_sessions"] = "This pot's count does not rise every few sessions."
        elif new.unwon_sessions >= plan.count_every:
            faults["unwon_sessions"] = f"The count rises every {plan.count_every}, so enter fewer."
    if new.capped_on and new.capped_on != old.capped_on:
        if cap is None:
            faults["capped_on"] = f"The {plan.name} has no cap."
        elif not is_capped(plan, new):
            faults["capped_on"] = f"A pot below its cap of {dollars(cap)} has no cap date."
        elif new.capped_on > today:
            faults["capped_on"] = "The cap date cannot be in the future."
    return faults


def differences(plan: PotPlan, old: PotState, new: PotState) -> str:
    """Word the changes that the second person is asked to approve."""

    def shown(state: PotState) -> dict[str, str]:
        return {
            "balance": dollars(state.balance_cents),
            "seed": dollars(state.seed_cents),
            "count": str(state.count),
            "cap date": short_date(state.capped_on) if state.capped_on else "none",
            "sessions at the cap": str(state.sessions_at_cap if plan.going.session_at_cap else ""),
            "sessions since the count rose": str(state.unwon_sessions),
        }

    was, now = shown(old), shown(new)
    return listed([f"{key} from {was[key]} to {now[key]}" for key in was if was[key] != now[key]])


def under_new_settings(old: PotPlan, new: PotPlan, state: PotState) -> PotState:
    """Keep the money, and a count that has risen. A pot below its new cap loses its cap date."""
    still_rising = old.counting.is_stored and new.counting.is_stored
    risen = still_rising and state.count != old.base_count
    if old.count_moves != new.count_moves:
        state = replace(state, unwon_sessions=0, unwon_on=None)
    return without_cap_history(new, replace(state, count=state.count if risen else new.base_count))
