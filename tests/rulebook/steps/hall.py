from datetime import timedelta

import pytest

from demo.samples.catalogue import STARTS
from tests.rulebook.night import CROWD, Night, phrase
from tests.support.hall import SampleHall


@pytest.fixture
def night(db, clock):
    scenario = Night(None)
    yield scenario
    scenario.hall.assert_books_are_sound()


@phrase("an (?P<province>Ontario|Alberta) hall")
def a_hall(night, clock, province):
    night.hall = SampleHall(clock, province.lower())
    # They would say yes to every question, and each set-up edit would be made twice to ask it.
    night.hall.manager.is_asked = False


def _opening(night, pot, **figures):
    night.openings[pot].update(figures)
    if night.hall.session:
        night.enter_openings()


@phrase("the <pot> pot stands at <money>")
def opening_balance(night, pot, money):
    _opening(night, pot, balance_cents=money)


@phrase("the <pot> pot has been capped since <day>")
def opening_cap_date(night, pot, day):
    _opening(night, pot, capped_on=str(day))


@phrase("the <pot> seed stands at <money>")
def opening_seed(night, pot, money):
    _opening(night, pot, seed_cents=money)


@phrase("the <pot> count stands at <n> calls?")
def opening_count(night, pot, n):
    _opening(night, pot, count=n)


@phrase("the session is closed")
def close_session(night):
    hall = night.hall
    if hall.session and hall.manager.get(hall.at())["status"] != "closed":
        hall.close()


@phrase("the <name> session of <day> opens")
def open_session(night, name, day):
    close_session(night)
    night.hall.set_clock(day, STARTS[name], -timedelta(minutes=61))
    night.enter_openings()
    night.approve_own_pots()
    night.session_id = night.hall.open(name, day)["id"]
    night.receipts.clear()
    night.receipts[CROWD].append(night.hall.sell("6 ON Regular Book"))


@phrase("the session is abandoned")
def abandon_session(night):
    night.hall.manager.post(night.hall.at("abandon/"), reason="The building was evacuated.")


@phrase("it is <day> at <hour>")
def set_clock(night, day, hour):
    night.hall.set_clock(day, hour)
