"""What would spoil a session, found while there is still time to mend it."""

from typing import NamedTuple

from hall.roles import CHAIRPERSON, MANAGER
from hall.selectors.hall import the_hall
from hall.selectors.staff import people_who_hold
from hall.words import listed
from planning.rules.program_checks import check_program
from planning.selectors.programs import program_plans, setting_for
from progressives.models import Pot
from progressives.selectors.approvals import Approvals

NO_CHAIRPERSON = "No session can be closed until there is a chairperson to sign with the manager."


class Hindrance(NamedTuple):
    message: str
    url: str
    remedy: str


def can_sign_a_close() -> bool:
    """It takes two people, and the chairperson signs with a PIN."""
    managers = people_who_hold(MANAGER)
    chairs = [each for each in people_who_hold(CHAIRPERSON) if each.pin_hash]
    return any(chair != manager for chair in chairs for manager in managers)


def _faulty_programs() -> list[Hindrance]:
    """A program is sound when saved, but a later change to a pot or a price can break it."""
    plans = [plan for plan in program_plans() if plan.session_types]
    setting, found = setting_for(plans), []
    for plan in plans:
        errors = [each for each in check_program(plan, setting) if each.level == "error"]
        if errors:
            sessions = listed([setting.sittings[code].name for code in plan.session_types])
            message = f"The program for {sessions} has a mistake. {errors[0].message}"
            found.append(Hindrance(message, f"/programs/{plan.code}/", "Mend the program"))
    return found


def _unapproved_pots() -> list[Hindrance]:
    if not the_hall().jurisdiction.needs_pot_approval:
        return []
    approvals = Approvals()
    return [
        Hindrance(f"The {pot.name} cannot be played for. {gap}", "/pots/", "Record its approval")
        for pot in Pot.objects.filter(retired=False).prefetch_related("approvals")
        if (gap := approvals.gap(pot))
    ]


def hindrances() -> list[Hindrance]:
    found = _faulty_programs() + _unapproved_pots()
    if not can_sign_a_close():
        found.append(Hindrance(NO_CHAIRPERSON, "/staff/", "Add one, with a PIN"))
    return found
