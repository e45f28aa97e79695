"""These made-up charities take a practice hall's sessions in turn."""

from datetime import date

from hall.staff.models import Staff
from sessions.models import BingoSession, Charity
from sessions.selectors.charities import duty_of
from sessions.services.charities import assign_charity, save_charity, set_share
from sessions.shapes.charities import CharityPlan

NAMES = ("Food Bank", "Minor Hockey", "Seniors' Centre", "Animal Shelter", "Youth Band")
SHARE_BP = 45_00
VOLUNTEERS = ("Volunteer A", "Volunteer B", "Volunteer C")


def add_sample_charities(*, actor: Staff | None) -> None:
    for number, name in enumerate(NAMES, start=1):
        plan = CharityPlan(name=f"Example {name}", licence_number=f"EXAMPLE-{number:03}")
        save_charity(actor=actor, plan=plan)
    set_share(actor=actor, month=date(2000, 1, 1), share_bp=SHARE_BP)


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
