from datetime import timedelta

import pytest

from core import clock as hall_clock
from demo.practice.calendar import session_due, sessions_just_past
from demo.practice.founding import sample_meant
from demo.robots import amendments, cashier, mishaps, orders
from demo.samples import club
from demo.simulation import days
from demo.simulation.comparison import disagreements
from planning.rules.program_checks import check_program
from planning.selectors.programs import setup_for
from progressives.services.figures import enter_opening
from progressives.shapes.pots import Figures
from sessions.services.sessions import OPENS_AHEAD
from tests.demo.conftest import small_practice_hall

pytestmark = pytest.mark.usefixtures("db", "clock")

SCHEMES = {
    "sold after a first",
    "trade-ins",
    "purchase conditions met",
    "refunds",
    "amendments",
    "bingos with no perm",
    "bingos with free numbers",
    "bingos after dead balls",
    "bingos on several faces",
    "second bingos",
    "wins at a higher level",
    "prizes in tiers",
    "side prizes",
    "consolations at the cap",
    "MUST GO sessions",
    "corrections after a close",
    "wins on devices",
}


def test_the_club_has_no_warning_and_a_session_to_open_on_any_day():
    small_practice_hall(sample="club")
    setup = setup_for(club.PROGRAMS)

    assert [check_program(plan, setup) for plan in club.PROGRAMS] == [[], []]
    for day in range(7):
        with hall_clock.fixed_at(hall_clock.now() + timedelta(days=day)):
            assert session_due().starts_at - hall_clock.now() < OPENS_AHEAD
            assert len(sessions_just_past(3, sample_meant(None).past)) == 3


def test_an_eventful_club_night_agrees_with_the_tally(monkeypatch):
    monkeypatch.setattr(mishaps, "MISHAP_CHANCE", 0.7)
    monkeypatch.setattr(cashier, "LEAVING_CHANCE", 0.5)
    monkeypatch.setattr(orders, "COMES_BACK_CHANCE", 1)
    monkeypatch.setattr(amendments, "AMENDMENT_CHANCE", 1)
    small_practice_hall(sample="club")
    ripe = Figures(balance_cents=1_000_00, capped_sessions=2)
    enter_opening(actor=None, code=club.JACKPOT.code, figures=ripe)

    tally = days.play(days.prepare(days=7, seed=1, sample="club"), seed=1, players=10)

    assert list(disagreements(tally)) == []
    assert SCHEMES - set(+tally.seen) == set()
    assert tally.tonight.board.pots_won[club.JACKPOT.code] == 1_000_00
