"""These selectors find what would spoil a session, while there is still time to mend it."""

from typing import NamedTuple

from core.words import listed, long_date
from games.selectors.programs import programs_to_come
from hall.details.selectors.hall import the_hall
from hall.staff.roles import CHAIRPERSON, MANAGER
from hall.staff.selectors import people_who_hold
from planning.rules.prize_checks import split_prizes
from planning.selectors.mistakes import saved_mistakes
from planning.selectors.programs import setup_for
from progressives.models import Pot
from progressives.selectors.approvals import Approvals
from sessions.models import SessionType

NO_CHAIRPERSON = "No session can be closed until there is a chairperson to sign with the manager."


class SetupWarning(NamedTuple):
    message: str
    url: str
    remedy: str


def can_sign_a_close() -> bool:
    """Say whether the hall has a manager, and a different person as chairperson with a PIN."""
    managers = people_who_hold(MANAGER)
    chairs = [each for each in people_who_hold(CHAIRPERSON) if each.pin_hash]
    return any(chair != manager for chair in chairs for manager in managers)


def _faulty_programs() -> list[SetupWarning]:
    """Warn of each program in use that has an error.

    No edit can break a program, but a set-up file or an older release can leave one broken.
    """
    names = dict(SessionType.objects.values_list("code", "name"))
    found: dict[str, SetupWarning] = {}
    for mistake in sorted(saved_mistakes(), key=lambda each: not each.stops_play):
        plan, finding, starts_on = mistake
        if plan.session_types:
            sessions = listed([names[code] for code in plan.session_types])
            when = f" from {long_date(starts_on)}" if starts_on else ""
            message = f"The program for {sessions} has a mistake{when}. {finding.message}"
            if mistake.stops_play:
                message += " No session opens on it until it is mended."
            url = f"/programs/{plan.code}/"
            found.setdefault(plan.code, SetupWarning(message, url, "Mend the program"))
    return list(found.values())


def _split_prizes() -> list[SetupWarning]:
    """Warn of a prize in pieces. The editor refuses one, but a stored one is still played."""
    plans = [plan for plan in programs_to_come() if plan.session_types]
    setup = setup_for(plans)
    return [
        SetupWarning(
            f"In “{plan.name}”, {game.name} may pay too much. {finding.message}",
            f"/programs/{plan.code}/?game={game.code}",
            "Mend the game",
        )
        for plan in plans
        for game in plan.games
        for finding in split_prizes(game, setup)
    ]


def _unapproved_pots() -> list[SetupWarning]:
    if not the_hall().jurisdiction.needs_pot_approval:
        return []
    approvals = Approvals()
    return [
        SetupWarning(f"The {pot.name} cannot be played for. {gap}", "/pots/", "Record its approval")
        for pot in Pot.objects.filter(retired=False).prefetch_related("approvals")
        if (gap := approvals.gap(pot))
    ]


def setup_warnings() -> list[SetupWarning]:
    found = _faulty_programs() + _split_prizes() + _unapproved_pots()
    if not can_sign_a_close():
        found.append(SetupWarning(NO_CHAIRPERSON, "/staff/", "Add one, with a PIN"))
    return found
