from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from core import clock, commands
from core.audit.models import RememberedAnswer
from core.errors import Refusal
from core.jobs import registry, running
from core.jobs.models import JobRun
from core.jobs.registry import nightly, queued
from core.jobs.running import queue, run_due_jobs
from hall.background.selectors import job_statuses
from hall.backups.jobs import backups
from hall.details.services.hall import create_hall
from hall.staff.models import Staff

TORONTO = ZoneInfo("America/Toronto")
NOON = datetime(2027, 1, 11, 17, tzinfo=UTC)


@pytest.fixture
def a_hall(db):
    create_hall(actor=None, name="Test", time_zone=TORONTO.key, jurisdiction="ontario")


@pytest.fixture
def no_jobs(monkeypatch):
    registry.all_jobs()
    monkeypatch.setattr(registry, "JOBS", {})


@pytest.fixture
def flaky(no_jobs):
    """A nightly job that fails while this list holds a fault."""
    faults = [OSError("No space left on device")]

    @nightly("Copy the books")
    def copy():
        if faults:
            raise faults[0]
        return "Copied."

    return faults


def tick(moment):
    with clock.fixed_at(moment):
        return run_due_jobs()


def status(moment):
    with clock.fixed_at(moment):
        (only,) = job_statuses()
    return only


@pytest.mark.parametrize("at", [time(0), time(1, 30), time(2, 30), time(4)])
@pytest.mark.parametrize("change", [date(2027, 3, 14), date(2027, 11, 7)])
def test_each_night_runs_once_across_a_clock_change(a_hall, no_jobs, change, at):
    ran = []

    @nightly("Count", at=at)
    def count():
        ran.append(clock.now().astimezone(TORONTO))

    start = datetime.combine(change - timedelta(days=1), time(23), TORONTO).astimezone(UTC)
    for half_hours in range(66):
        tick(start + timedelta(minutes=30 * half_hours))
    assert [moment.date() - change for moment in ran] == [timedelta(days=n) for n in (-1, 0, 1)]
    skipped_hour = (change.month, at.hour) == (3, 2)
    assert [moment.time() for moment in ran[1:]] == [time(3) if skipped_hour else at, at]


def test_after_days_of_downtime_a_job_runs_at_the_first_tick_and_only_then(a_hall, flaky):
    flaky.clear()
    tick(NOON)
    later = NOON + timedelta(days=5)
    assert status(later).state == "late"
    assert [run.night for run in tick(later)] == [date(2027, 1, 16)]
    assert tick(later) == []
    assert (status(later).state, status(later).last_finished_at) == ("idle", later)
    assert status(later).next_run_at == datetime(2027, 1, 17, 4, tzinfo=TORONTO)


def test_catching_up_erases_old_details_before_it_backs_up(a_hall, monkeypatch):
    monkeypatch.setattr(backups, "back_up_as_planned", lambda reason: "")
    ran = [run.job for run in tick(NOON)]
    assert {"erase_old_winners", "close_idle_accounts"} <= set(ran[: ran.index("back_up_nightly")])


def test_nothing_runs_before_the_hall_is_set_up(db, flaky):
    assert tick(NOON) == []


def test_a_failure_is_recorded_and_retried_ever_less_often(a_hall, flaky):
    tried = [minute for minute in range(10) if tick(NOON + timedelta(minutes=minute))]
    assert tried == [0, 1, 3, 7]
    failing = status(NOON)
    assert (failing.state, failing.failure) == ("failed", "OSError: No space left on device")
    flaky.clear()
    tick(NOON + timedelta(minutes=15))
    mended = status(NOON + timedelta(minutes=15))
    assert (mended.state, mended.failure, mended.last_outcome) == ("idle", "", "Copied.")


def test_failed_nights_do_not_pile_up(a_hall, flaky):
    for days in range(3):
        tick(NOON + timedelta(days=days))
    assert [run.night for run in JobRun.objects.all()] == [date(2027, 1, 13)]


def test_a_run_cut_off_by_a_power_cut_is_taken_up_again(a_hall, flaky):
    flaky[0] = SystemExit()
    with pytest.raises(SystemExit):
        tick(NOON)
    flaky.clear()
    assert (tick(NOON), status(NOON).state) == ([], "running")
    assert [run.outcome for run in tick(NOON + running.LEASE)] == ["Copied."]


def test_two_workers_that_both_saw_a_run_due_do_it_once(a_hall, no_jobs):
    done = []

    @queued("File")
    def file(*, number):
        done.append(number)
        run_due_jobs()  # A second worker ticks while the first is busy.

    queue("file", number=1), queue("file", number=2)
    run_due_jobs()
    assert done == [1, 2]


def test_a_job_is_queued_only_if_its_command_commits(a_hall, no_jobs):
    @queued("File")
    def file(*, session_id):
        return f"Filed {session_id}."

    @commands.command("closed")
    def close(session_id, *, actor=None):
        queue("file", session_id=session_id)
        if session_id == 1:
            raise Refusal("no", "No.")

    with pytest.raises(Refusal):
        close(1)
    close(2)
    assert [run.outcome for run in run_due_jobs()] == ["Filed 2."]


def test_old_answers_are_forgotten_each_night(a_hall):
    for key, days in (("old", 8), ("recent", 6)):
        RememberedAnswer.objects.create(key=key, at=NOON - timedelta(days=days))
    registry.all_jobs()
    with clock.fixed_at(NOON):
        registry.JOBS["tidy_up"].function()
    assert [answer.key for answer in RememberedAnswer.objects.all()] == ["recent"]
    assert registry.JOBS["tidy_up"].nightly_at == time(4)


def test_the_api_refuses_an_unknown_job_and_one_with_nothing_to_do(a_hall, no_jobs, client):
    @queued("File")
    def file():
        pass

    client.force_login(Staff.objects.create(username="m", roles=["manager"]))
    codes = [client.post(f"/api/v1/jobs/{n}/run/").json()["error"]["code"] for n in ("x", "file")]
    assert codes == ["not_found", "nothing_to_run"]
    assert [job["state"] for job in client.get("/api/v1/jobs/").json()] == ["idle"]


def test_a_manager_sees_a_failure_and_has_it_tried_again(new_page, a_hall, flaky):
    run_due_jobs()
    page = new_page("manager", "/jobs/")
    row = page.get_by_role("row", name="Copy the books")
    expect(row).to_contain_text("No space left on device")
    flaky.clear()
    row.get_by_role("button", name="Try again").click()
    expect(row).to_contain_text("About to run")
    run_due_jobs()
    page.reload()
    expect(row).to_contain_text("Up to date")
    expect(row).to_contain_text("Copied.")
