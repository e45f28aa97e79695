"""A wrong clock, met at start-up or while the server runs."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from core import clock as hall_clock
from core import timekeeping
from core.audit.models import AuditEntry
from core.jobs.models import JobRun
from core.jobs.running import run_due_jobs
from hall.backups.private_facts import withheld_facts
from hall.dating.services import watch_the_clock
from hall.details.models import Hall
from hall.staff.services.staff import record_sign_in
from tests.support.hall import MONDAY, refused

DAY = timedelta(days=1)
TEN_YEARS = 3653 * DAY


@pytest.fixture(autouse=True)
def steady(monkeypatch):
    """The counter that nobody can set stands still, like the clock."""
    monkeypatch.setattr(hall_clock, "steady_seconds", lambda: 0)


def restart(hall, after):
    hall.clock.shift(after)
    timekeeping.forget()
    watch_the_clock()


def doubt(hall):
    return hall.cashier.get("clock/")["doubt"]


def last_entry():
    return AuditEntry.objects.latest("number")


@pytest.mark.parametrize(("error", "kind"), [(TEN_YEARS, "ahead"), (-TEN_YEARS, "behind")])
def test_signing_in_under_a_wrong_clock_leaves_the_right_one_looking_right(hall, error, kind):
    hall.open()
    before = last_entry().at
    restart(hall, error)
    record_sign_in(actor=hall.manager.staff, by="password", address="127.0.0.1")
    restart(hall, timedelta())
    assert (doubt(hall), last_entry().at, run_due_jobs()) == (kind, before, [])
    with refused("clock_in_doubt"):
        hall.sell()
    restart(hall, -error + DAY / 24)
    assert doubt(hall) is None
    assert hall.sell()["total_cents"] == 8_00


def test_a_weekly_hall_is_never_asked_and_a_monthly_one_only_once(hall):
    asked = []
    for days in (7, 7, 28, 35, 28, 31, 365):
        restart(hall, days * DAY)
        asked.append(doubt(hall))
        hall.confirm_the_date()
        run_due_jobs()
    assert asked == [None, None, "ahead", None, None, None, "ahead"]


def test_a_hall_reopens_after_the_summer_with_one_confirmation_by_a_manager(hall):
    restart(hall, 91 * DAY)
    with refused("not_allowed"):
        hall.cashier.post("clock/")
    state = hall.manager.post("clock/")
    assert (state["doubt"], hall.manager.questions) == (None, [])
    assert state["erasing_waits_until"].startswith(str(MONDAY + 121 * DAY))
    hall.open(day=MONDAY + 91 * DAY)
    assert hall.sell()["total_cents"] == 8_00
    hall.stay_in_use(29)
    assert timezone.now() - hall_clock.sure_now() == 91 * DAY
    hall.stay_in_use(1)
    assert hall_clock.sure_now() == timezone.now()


def test_a_small_step_back_stops_nothing_and_dates_nothing_earlier(hall):
    hall.open()
    watch_the_clock()
    before = last_entry().at
    hall.clock.shift(-5)
    hall.sell()
    assert (doubt(hall), last_entry().at) == (None, before)


@pytest.mark.parametrize("jump", [2 * DAY, -DAY / 24, TEN_YEARS])
def test_after_a_jump_the_night_goes_on_by_the_halls_own_count(hall, monkeypatch, jump):
    hall.open()
    watch_the_clock()
    before = last_entry().at
    hall.clock.shift(jump)
    monkeypatch.setattr(hall_clock, "steady_seconds", lambda: 90)
    watch_the_clock()
    hall.sell()
    assert (doubt(hall), run_due_jobs()) == ("jumped", [])
    assert last_entry().at == before + timedelta(seconds=90)
    with refused("clock_in_doubt"):
        hall.manager.post("sessions/", session_type="evening", business_date=str(MONDAY + DAY))


def test_the_hall_keeps_a_typed_time_until_the_pc_is_set_right(hall):
    restart(hall, -TEN_YEARS)
    for body in ({}, {"local_time": "0001-01-01T00:00"}, {"local_time": "2027-03-02T10:00Z"}):
        with refused("bad_input"):
            hall.manager.post("clock/", **body)
    hall.manager.post("clock/", local_time="2027-03-02T10:00")
    restart(hall, DAY)
    assert hall.cashier.get("clock/")["now"] == "2027-03-03T15:00:00Z"
    hall.clock.shift(TEN_YEARS + DAY)
    watch_the_clock()
    state = hall.cashier.get("clock/")
    assert (state["doubt"], state["correction_seconds"]) == (None, 0)
    assert state["now"] == "2027-03-03T15:00:00Z"


def test_a_small_correction_is_not_added_unasked_to_a_clock_that_may_have_been_set(hall):
    hall.manager.post("clock/", local_time="2027-03-01T11:00")
    restart(hall, timedelta(minutes=2))
    assert doubt(hall) is None
    restart(hall, DAY)
    assert doubt(hall) == "corrected"


def test_nightly_jobs_run_again_after_a_mistaken_date_is_taken_back(hall):
    restart(hall, TEN_YEARS)
    hall.manager.post("clock/")
    run_due_jobs()
    restart(hall, DAY - TEN_YEARS)
    hall.manager.post("clock/")
    leap, back = hall.manager.questions
    assert "shut for 3,653 days" in leap and "dated up to Mar 1, 2037" in back
    assert "back_up_nightly" in [run.job for run in run_due_jobs()]
    assert JobRun.objects.latest("night").night == MONDAY + DAY
    assert hall_clock.sure_now() == timezone.now() - DAY


def test_a_backup_restored_without_its_key_still_has_the_halls_time(hall):
    restart(hall, -TEN_YEARS)
    hall.manager.post("clock/", local_time="2027-06-02T10:00")
    shown = withheld_facts(timekeeping.CONFIRMED, last_entry().facts)
    assert hall_clock.Confirmation.model_validate(shown) == hall_clock.known_times.confirmation


def test_a_practice_hall_never_doubts_its_clock(hall):
    Hall.objects.update(practice=True)
    restart(hall, TEN_YEARS)
    assert doubt(hall) is None


def test_staff_are_told_and_a_manager_mends_the_date(hall, new_page):
    restart(hall, -TEN_YEARS)
    till = new_page("cashier")
    till.clock.install()
    till.goto("/till/")
    expect(till.locator("#clock-notice")).to_contain_text("before the hall's last record")
    page = new_page("manager", "/jobs/")
    page.get_by_role("link", name="Check the clock").click()
    page.get_by_label("Date and time now").fill("2027-03-02T18:30")
    page.get_by_role("button", name="Use this time").click()
    expect(page.get_by_text("takes it to be Tuesday, March 2, 2027, 6:30 PM")).to_be_visible()
    till.clock.fast_forward(60_000)
    expect(till.locator("#clock-notice")).to_be_hidden()
