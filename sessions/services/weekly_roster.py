"""These services keep the roster that repeats by week, and apply it as a session opens."""

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.naming import require_room
from core.words import long_date
from hall.staff.models import Staff
from sessions.models import BingoSession, Charity, WeeklyDuty
from sessions.rules.turns import Turn
from sessions.selectors.charities import duty_of, weekly_duties, weekly_duty
from sessions.selectors.schedule import get_session_type
from sessions.shapes.charities import WeeklyTurn

MOST_WEEKLY_DUTIES = 1_000


@command("charity.put_on_weekly_roster")
def add_weekly_duty(*, actor: Staff | None, charity_id: int, plan: WeeklyTurn) -> WeeklyDuty:
    kind, weekly = get_session_type(plan.session_type), weekly_duties()
    charity = find(Charity.objects.all(), "such charity", id=charity_id)
    turn = Turn(plan.starts_on, plan.every_weeks)
    require_room(len(weekly), MOST_WEEKLY_DUTIES, "turns on its weekly roster")
    if charity.retired:
        raise BadInput.at("charity_id", f"{charity.name} is retired. Choose another charity.")
    for other in weekly:
        if other.session_type == kind and other.turn.meets(turn):
            message = (
                f"{other.charity.name} has that session in some of those weeks, from "
                f"{long_date(other.starts_on)}. Choose another first date, or take theirs off."
            )
            raise Refusal("turn_taken", message, fields={"starts_on": message})
    note(charity=charity.name, session_type=kind.code)
    note(starts_on=plan.starts_on, every_weeks=plan.every_weeks)
    return WeeklyDuty.objects.create(
        session_type=kind,
        charity=charity,
        starts_on=plan.starts_on,
        every_weeks=plan.every_weeks,
        volunteers=list(plan.volunteers),
    )


@command("charity.taken_off_weekly_roster")
def remove_weekly_duty(*, actor: Staff | None, weekly_id: int) -> None:
    weekly = find(WeeklyDuty.objects.all(), "such turn", id=weekly_id)
    note(charity=weekly.charity.name, session_type=weekly.session_type.code)
    note(starts_on=weekly.starts_on)
    weekly.delete()


def apply_weekly_roster(session: BingoSession) -> None:
    """Give a session that is opening its usual charity, unless it has been given another."""
    usual = weekly_duty(weekly_duties(), session.session_type_id, session.business_date)
    if usual and duty_of(session) is None:
        usual.save()
        note(charity=usual.name)
