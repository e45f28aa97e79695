from datetime import date, time, timedelta

import pytest

from games.plans import ProgramPlan
from games.rules.calendar import program_on, still_played
from planning.services.setup_file import export_setup, import_setup
from reports.guide.chapters import the_guide
from tests.support.amendments import refund
from tests.support.hall import MONDAY, refused

FIRST_AND_FIFTH = {"weekdays": ["monday"], "weeks": [1, 5]}


def plans(**timings):
    return [
        ProgramPlan(code=code, name=code, session_types=["evening"], when=when, games=[])
        for code, when in timings.items()
    ]


@pytest.mark.parametrize(
    ("day", "played"),
    [
        ("2027-03-01", "odd"),
        ("2027-03-02", "usual"),
        ("2027-03-08", "mondays"),
        ("2027-03-15", "gala"),
        ("2027-03-19", "usual"),
        ("2027-03-26", "last"),
        ("2027-03-29", "odd"),
        ("2027-04-01", "spring"),
        ("2027-04-05", "odd"),
        ("2027-04-12", "mondays"),
        ("2027-04-23", "spring"),
        ("2027-04-30", "last"),
        ("2027-05-10", "spring"),
    ],
)
def test_the_narrowest_program_is_played_and_then_the_latest(day, played):
    programs = plans(
        usual={},
        spring={"starts_on": "2027-04-01"},
        mondays={"weekdays": ["monday"], "ends_on": "2027-04-30"},
        odd=FIRST_AND_FIFTH,
        last={"weekdays": ["friday"], "weeks": ["last"]},
        gala={"starts_on": "2027-03-15", "ends_on": "2027-03-15"},
    )
    for order in (programs, programs[::-1]):
        assert program_on(order, "evening", date.fromisoformat(day)).code == played
    assert program_on(programs, "matinee", date.fromisoformat(day)) is None


def test_a_program_is_over_once_it_ends_or_another_takes_its_days():
    programs = plans(old={}, new={"starts_on": "2027-04-01"}, short={"ends_on": "2027-03-30"})

    def playing(today):
        return [plan.code for plan in still_played(programs, today) if plan.session_types]

    assert playing(date(2027, 3, 30)) == ["old", "new", "short"]
    assert playing(date(2027, 3, 31)) == ["old", "new"]
    assert playing(date(2027, 4, 1)) == ["new"]


def add_short_program(hall, name="Short", **when):
    games = hall.manager.get("programs/regular/")["games"][-1:]
    return hall.manager.post(
        "programs/", name=name, session_types=["evening"], when=when, games=games
    )


def evening_on(hall, day):
    [listed] = hall.manager.get("calendar/", **{"from": str(day)})
    return next(each for each in listed["sessions"] if each["session_type"] == "evening")


def test_a_session_opens_with_the_program_for_its_date(hall):
    hall.set_clock(MONDAY, time(9))
    short = add_short_program(hall, **FIRST_AND_FIFTH)
    hall.manager.put(
        "programs/short/", name="Short", session_types=["evening"], games=short["games"]
    )
    saved = export_setup()
    import_setup(actor=None, content=saved)
    assert export_setup() == saved

    mondays = [MONDAY + timedelta(weeks=n) for n in range(5)]
    programs = [evening_on(hall, day)["program"] for day in mondays]
    assert programs == ["short", "regular", "regular", "regular", "short"]
    assert "on the first and fifth Mondays of the month" in repr(the_guide())
    assert "Short: Evening" in repr(the_guide(mondays[4]))
    assert "Short" not in repr(the_guide(mondays[1]))
    hall.open()
    assert hall.snapshot["game_count"] == 1
    hall.close()
    hall.open(day=mondays[1])
    assert hall.snapshot["game_count"] > 1


def test_two_programs_cannot_tie_for_a_day(hall):
    add_short_program(hall, weekdays=["monday", "tuesday"])
    with refused("program_mistake") as refusal:
        add_short_program(hall, "Other", weekdays=["tuesday", "friday"])
    assert "already plays “Short” on Mondays and Tuesdays" in refusal.message
    with refused("bad_input"):
        add_short_program(hall, "Other", starts_on="2027-04-02", ends_on="2027-04-01")
    add_short_program(hall, "Other", weekdays=["tuesday", "monday"])
    assert hall.manager.get("programs/short/")["session_types"] == []
    assert "evening" in hall.manager.get("programs/regular/")["session_types"]


def cancel(hall, day=MONDAY):
    return hall.manager.post("cancellations/", session_type="evening", date=str(day), reason="Snow")


def test_a_cancelled_session_is_off_the_schedule_until_it_is_put_back(hall):
    hall.set_clock(MONDAY, time(9))
    cancel(hall)
    import_setup(actor=None, content=export_setup())
    scheduled = [each["session_type"] for each in hall.cashier.get("schedule/")]
    assert "matinee" in scheduled
    assert "evening" not in scheduled
    assert "Evening, Monday, March 1, 2027: Snow" in repr(the_guide())
    with refused("already_cancelled"):
        cancel(hall)
    with refused("bad_input"):
        cancel(hall, MONDAY - timedelta(days=1))
    with refused("not_scheduled"):
        hall.open()
    hall.manager.delete(f"cancellations/{evening_on(hall, MONDAY)['cancellation_id']}/")
    hall.open()
    hall.start("Page 1")
    with refused("already_started"):
        cancel(hall)


def test_cancelling_an_open_session_makes_its_advance_sales_refundable(hall):
    hall.open()
    leaves, stays = hall.sell(), hall.sell()
    cancellation = cancel(hall)
    assert "has sold $16.00" in hall.manager.questions[-1]
    assert "is cancelled. For a refund" in hall.snapshot["message"]
    with refused("session_over"):
        hall.sell()
    assert refund(hall, leaves, "6 ON Regular Book") == 8_00

    hall.manager.delete(f"cancellations/{cancellation['id']}/")
    assert hall.snapshot["message"] is None
    hall.play("Page 6", [stays])
    hall.assert_books_are_sound()
