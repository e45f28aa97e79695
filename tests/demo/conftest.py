import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from core.inspection import find_faults
from demo.practice.founding import found_practice_hall
from demo.practice.shift import _shift_in, the_shift
from demo.samples import programs
from demo.samples.load import load_sample
from games.services.programs import save_program
from hall.staff.models import Staff
from tests.support.hall import Person


def restart_ids():
    """The robots' luck goes by ids, which neither a flush nor PostgreSQL's rollback takes back."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(apps.get_models())):
            cursor.execute(statement)


def with_must_go(game):
    """No session opens if cutting the program leaves the Loonie nowhere to go."""
    last = game.parts[-1].model_copy(update={"must_go": bool(game.lucky_pots)})
    return game.model_copy(update={"parts": (*game.parts[:-1], last)})


def small_practice_hall(*games, sample="ontario"):
    """With a small perm, and only these games of the program, if any are named."""
    restart_ids()
    _shift_in.cache_clear()
    load_sample(actor=None, sample=sample, practice=True, faces=900, seed=1)
    for plan in programs.PROGRAMS if games else []:
        kept = tuple(game for game in plan.games if game.code in games)
        if not any(part.must_go for game in kept for part in game.parts):
            kept = tuple(map(with_must_go, kept))
        save_program(actor=None, plan=plan.model_copy(update={"games": kept}))
    found_practice_hall(sample)


class Practice:
    """A practice hall whose robots work only when the test lets time pass."""

    def __init__(self, clock):
        self.clock, self.shift = clock, the_shift()
        self.shift.crew.cashier.players = 25
        for staff in Staff.objects.exclude(pin_hash=""):
            setattr(self, staff.username, Person(staff))

    def run(self, turns=1, seconds=1, at=()):
        for _ in range(turns):
            self.clock.shift(seconds)
            for person, station in at:
                self.cue(person, station)
            self.shift.work()

    def run_until(self, condition, **how):
        for _ in range(500):
            if found := condition():
                return found
            self.run(**{"seconds": 60, **how})
        raise AssertionError(f"The robots never got there. {self.shift.trouble}")

    def cue(self, person, station, **more):
        return person.post("practice/panel/", station=station, **more)["cue"]


@pytest.fixture
def practice(db, clock):
    small_practice_hall("page-1")
    yield Practice(clock)
    assert find_faults() == []
