"""This module makes the sample hall a real one, with staff and one session already played."""

import json
from datetime import timedelta
from itertools import islice
from typing import Any

from django.test import Client

from benchmarks.halls.copying import MARKS, high_water_marks
from benchmarks.halls.linking import LinkedNight, misstate
from benchmarks.rig.staff import SECOND_PERSON, TILLS
from core import clock
from core.jobs.models import JobRun
from core.jobs.registry import all_jobs
from demo.practice.calendar import unplayed_between
from demo.practice.founding import found_practice_hall
from demo.robots.cashier import Cashier
from demo.robots.cast import the_cast
from demo.robots.crew import Crew
from demo.robots.night import Nights, in_a_hurry
from demo.samples.load import load_sample
from demo.samples.programs import SINGLE_PERM
from games.models import Perm
from games.selectors.paper import faces_of
from hall.details.models import Hall
from hall.details.selectors.hall import hall_if_set_up, the_hall
from hall.staff.roles import CALLER, CASHIER, MANAGER, PAYMASTER, STAFF
from hall.staff.services.staff import add_staff
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now

HALL_NAME = "Benchmark Hall"
ROLES = {
    "caller": [CALLER, MANAGER],
    "paymaster": [PAYMASTER],
    "office": [MANAGER],
    "everyone": list(STAFF),
    **{f"till-{number}": [CASHIER] for number in range(TILLS)},
}
FACES_KNOWN = 1_000
LINKED_GAMES_TAKE = timedelta(hours=2)


def _make_it_real() -> None:
    """Mark the hall as real, so that no robot plays in it."""
    Hall.objects.update(name=HALL_NAME, practice=False)


def _cookie(username: str) -> str:
    name, roles = f"bench-{username}", ROLES[username]
    client = Client()
    pin = SECOND_PERSON["pin"] if name == SECOND_PERSON["username"] else None
    client.force_login(add_staff(actor=None, username=name, name=name, roles=roles, pin=pin))
    return client.cookies["sessionid"].value


def sign_staff_in() -> dict[str, Any]:
    if hall_if_set_up() is None:
        load_sample(actor=None, sample="ontario", seed=1)
        _make_it_real()
    faces = faces_of(Perm.objects.get(name=SINGLE_PERM).id)
    return {
        "cookies": {username: _cookie(username) for username in ROLES},
        "today": str(business_date_now()),
        "faces": list(islice(faces.items(), FACES_KNOWN)),
    }


def skip_tonights_jobs() -> None:
    """Mark the nightly jobs as done.

    A new server would otherwise catch up on the nightly backup, which no hall makes during play.
    """
    now, today = clock.now(), the_hall().today()
    JobRun.objects.all().delete()
    JobRun.objects.bulk_create(
        JobRun(
            job=name,
            night=today + timedelta(days=1) * ahead,
            queued_at=now,
            due_at=now,
            finished_at=now,
        )
        for name in all_jobs()
        for ahead in (0, 1)
    )


class SteadyCashier(Cashier):
    def house(self, session: BingoSession) -> int:
        return self.players


def play_a_session(*, players: int) -> dict[str, Any]:
    """Have the robots play yesterday's Evening, from its opening to its close."""
    with clock.fixed_at(clock.now() - timedelta(days=3)):
        found_practice_hall("ontario", seed=1)
    MARKS.write_text(json.dumps(high_water_marks()))
    yesterday = business_date_now() - timedelta(days=1)
    [evening] = (each for each in unplayed_between(yesterday, yesterday) if each.name == "Evening")
    crew = Crew(the_cast(1), players)
    crew.cashier = SteadyCashier(crew.cast, players)
    with in_a_hurry():
        Nights(crew, evening.starts_at - timedelta(days=1)).play(evening)
    _make_it_real()
    return {}


def play_linked_games(*, players: int) -> dict[str, Any]:
    """Have the robots settle a game as a member, finish one as a host, and stop in a third."""
    with clock.fixed_at(clock.now() - timedelta(days=3)):
        found_practice_hall("ontario", seed=1)
    night = LinkedNight(Crew(the_cast(1), players), clock.now() - LINKED_GAMES_TAKE)
    with in_a_hurry():
        games = [
            night.play_and_settle("member"),
            night.play("host", until=lambda notice: notice.phase == "over"),
            night.play("host", until=lambda notice: bool(notice.stop)),
        ]
    misstate(games[0].link)
    _make_it_real()
    return {
        "linked_games": [each.game_id for each in games],
        "session_id": games[-1].game.session_id,
    }
