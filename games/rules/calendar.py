"""These rules choose which of a session type's programs is played on a date."""

from collections.abc import Iterable, Sequence
from datetime import date

from games.plans import ProgramPlan
from games.timing import Timing


def program_on(plans: Iterable[ProgramPlan], session_type: str, day: date) -> ProgramPlan | None:
    due = [plan for plan in plans if session_type in plan.session_types and plan.when.covers(day)]
    return max(due, key=lambda plan: plan.when.precedence, default=None)


def _has_taken_over(new: Timing, old: Timing, today: date) -> bool:
    return (
        (new.weekdays, new.weeks, new.ends_on) == (old.weekdays, old.weeks, None)
        and not old.is_one_day
        and (old.starts_on or date.min) < (new.starts_on or date.min) <= today
    )


def still_played(plans: Sequence[ProgramPlan], today: date) -> list[ProgramPlan]:
    """Return the programs, each with only the types of session that may yet play it.

    A program is over after its last day, or once a later one for the same days has started.
    """
    found = []
    for plan in plans:
        later = [each for each in plans if _has_taken_over(each.when, plan.when, today)]
        taken = {code for each in later for code in each.session_types}
        ended = (plan.when.ends_on or today) < today
        kept = tuple(code for code in plan.session_types if not (ended or code in taken))
        found.append(plan.model_copy(update={"session_types": kept}))
    return found
