"""These made-up charities take a practice hall's sessions in turn."""

from datetime import date, timedelta
from itertools import cycle

from hall.staff.models import Staff
from sessions.models import BingoSession, Charity, Slot
from sessions.selectors.charities import duty_of
from sessions.selectors.schedule import business_date_now
from sessions.services.charities import assign_charity, save_charity, set_share
from sessions.services.weekly_roster import add_weekly_duty
from sessions.shapes.charities import CharityPlan, WeeklyTurn

NAMES = ("Food Bank", "Minor Hockey", "Seniors' Centre", "Animal Shelter", "Youth Band")
SHARE_BP = 45_00
VOLUNTEERS = ("Volunteer A", "Volunteer B", "Volunteer C")
WEEKS_A_ROUND = 3


def add_sample_charities(*, actor: Staff | None) -> None:
    for number, name in enumerate(NAMES, start=1):
        plan = CharityPlan(name=f"Example {name}", licence_number=f"EXAMPLE-{number:03}")
        save_charity(actor=actor, plan=plan)
    set_share(actor=actor, month=date(2000, 1, 1), share_bp=SHARE_BP)


def add_weekly_roster(*, actor: Staff | None) -> None:
    """Give each of the week's sessions a charity. A hall with only one takes turns by the week."""
    charities, slots = (
        list(Charity.objects.all()),
        list(Slot.objects.select_related("session_type")),
    )
    weeks, today = WEEKS_A_ROUND if len(slots) == 1 else 1, business_date_now()
    turns = [(slot, week) for slot in slots for week in range(weeks)]
    for (slot, week), charity in zip(turns, cycle(charities)):
        turn = WeeklyTurn(
            session_type=slot.session_type.code,
            starts_on=today + timedelta(days=slot.weekday - today.weekday(), weeks=week),
            every_weeks=weeks,
            volunteers=VOLUNTEERS,
        )
        add_weekly_duty(actor=actor, charity_id=charity.id, plan=turn)


def take_a_turn(*, actor: Staff | None, session: BingoSession) -> None:
    """Assign the next charity to the session, unless somebody has already assigned one."""
    charities = list(Charity.objects.filter(retired=False))
    if charities and duty_of(session) is None:
        assign_charity(
            actor=actor,
            session_type=session.session_type.code,
            business_date=session.business_date,
            charity_id=charities[session.id % len(charities)].id,
            volunteers=VOLUNTEERS,
        )
