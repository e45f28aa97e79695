from datetime import timedelta

import pytest

from core import clock as hall_clock
from demo.practice.calendar import session_due, sessions_just_past
from demo.practice.founding import sample_meant
from demo.robots import amendments, cashier, mishaps, orders
from demo.samples import club
from demo.simulation import days
from demo.simulation.comparison import disagreements
from hall.staff.models import Staff
from planning.rules.program_checks import check_program
from planning.selectors.programs import setup_for
from progressives.services.figures import enter_opening
from progressives.shapes.pots import Figures
from sessions.selectors.sessions import open_sessions
from sessions.services.sessions import OPENS_AHEAD
from tests.demo.conftest import Practice, small_practice_hall
from tests.support.hall import Person
from verification.side_prizes.selectors import SidePrizes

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

    # The pots' page gives the next play-off, and says MUST GO once one has been missed.
    manager = Person(Staff.objects.get(username="manager"))
    page = manager.client.get("/pots/").text
    assert ("Next play-off" in page, "MUST GO" in page) == (True, False)
    with hall_clock.fixed_at(hall_clock.now() + timedelta(days=40)):
        assert "MUST GO" in Person(manager.staff).client.get("/pots/").text


def test_a_learner_meets_customers_who_come_back_and_a_side_prize(clock, monkeypatch):
    monkeypatch.setattr(orders, "COMES_BACK_CHANCE", 1)
    small_practice_hall(sample="club")
    practice = Practice(clock)
    cashier, caller = practice.cashier, practice.caller
    practice.run(at=[(cashier, "till")])
    [session] = open_sessions()

    def serve():
        cue = practice.cue(cashier, "till")
        order = practice.shift.customers[cashier.staff.id][1]
        sale = cashier.post(
            f"sessions/{session.id}/sales/",
            items=order.items,
            trade_ins=order.trade_ins,
            book_receipt=order.earlier and str(order.earlier),
            total_cents=order.total_cents,
            card_cents=order.card_cents,
            card_reference="4101",
        )
        assert practice.cue(cashier, "till")["note"] == f"Receipt {sale['number']} was right."
        return cue["heading"], sale["number"]

    (_, first), (again, _), (after, _) = serve(), serve(), serve()
    assert (again, after) == (f"Back for more, with receipt {first}", "Next customer")

    monkeypatch.setattr("demo.practice.shift.give_side_prizes", lambda *_: None)
    practice.run_until(lambda: SidePrizes(session).waiting)
    assert "Good neighbour: the winner has" in practice.cue(caller, "console")["note"]
