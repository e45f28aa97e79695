from datetime import UTC, date, datetime, time, timedelta

import pytest

from core.audit.models import AuditEntry
from core.jobs.models import JobRun
from core.jobs.registry import all_jobs
from core.jobs.running import run_due_jobs
from progressives.jobs import advance_counts
from tests.support.hall import MONDAY

DAY = timedelta(days=1)


def advances(hall):
    sheet = hall.auditor.get("pots/letter-x/control-sheet/", **{"from": MONDAY})
    return [(date.fromisoformat(each["day"]), each["count"]) for each in sheet["advances"]]


def test_it_catches_up_after_downtime_and_is_harmless_twice(hall):
    hall.manager.post("pots/letter-x/opening/", capped_on=str(MONDAY))
    hall.set_clock(MONDAY + 3 * DAY, time(9))
    assert hall.manager.get("pots/letter-x/")["count"] == 11
    assert advance_counts() == "Letter X rose to 11 calls."
    entries = AuditEntry.objects.count()
    assert (advance_counts(), AuditEntry.objects.count()) == ("No count rose.", entries)
    assert advances(hall) == [(MONDAY + n * DAY, 8 + n) for n in (1, 2, 3)]
    assert "The count rose to 11." in hall.auditor.client.get("/pots/letter-x/sheet/").text

    hall.set_clock(MONDAY + 200 * DAY, time(9))
    advance_counts()
    assert [count for _, count in advances(hall)] == list(range(9, 76))


def test_days_missed_before_a_win_are_recorded_and_none_after_it(hall):
    hall.manager.post("pots/letter-x/opening/", capped_on=str(MONDAY))
    hall.open("Evening", MONDAY + 2 * DAY)
    hall.start("Page 3")
    hall.complete(1, 10)
    hall.claim(1)
    assert hall.close_part()["winnings"][0]["amount_cents"] == 1_050_00
    hall.set_clock(MONDAY + 6 * DAY, time(9))
    advance_counts()
    assert advances(hall) == [(MONDAY + DAY, 9), (MONDAY + 2 * DAY, 10)]


@pytest.mark.parametrize("sunday", [date(2027, 3, 14), date(2027, 11, 7)])
def test_each_day_advances_once_across_a_clock_change(hall, monkeypatch, sunday):
    for name in all_jobs().keys() - {"advance_counts"}:
        monkeypatch.delitem(all_jobs(), name)
    friday = sunday - 2 * DAY
    hall.set_clock(friday, time(12))
    hall.manager.post("pots/letter-x/opening/", capped_on=str(friday))
    for _ in range(3 * 48):
        hall.wait(30 * 60)
        run_due_jobs()
    assert advances(hall) == [(friday + n * DAY, 8 + n) for n in (1, 2, 3)]
    ran = [run.finished_at for run in JobRun.objects.filter(night__gt=friday).order_by("night")]
    assert ran == [
        datetime.combine(friday + n * DAY, time(5), hall.zone).astimezone(UTC) for n in (1, 2, 3)
    ]
