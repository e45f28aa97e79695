import io
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from core.jobs.models import JobRun
from core.jobs.running import run_due_jobs
from hall.backups.archive import checked
from hall.backups.folder import NEWEST_KEPT, BackupFile, expired, file_name
from hall.backups.selectors.backups import backup_files, backup_standing, hall_mark, last_backup
from hall.details.models import Hall
from tests.support.hall import refused

PLAN = {"keep_days": 2, "keep_months": 0}


@pytest.fixture
def usb(hall, tmp_path):
    (tmp_path / "usb").mkdir()
    hall.manager.put("backups/settings/", folder=str(tmp_path / "usb"), **PLAN)
    return tmp_path / "usb"


def reasons():
    return [file.reason for file in backup_files()]


def test_a_manager_backs_up_and_downloads(hall):
    run_due_jobs()
    hall.wait(60)
    assert hall.manager.post("backups/")["waiting"]
    hall.manager.post("backups/")
    assert [run.job for run in run_due_jobs()] == ["back_up"]
    listed = hall.manager.get("backups/")
    assert [file["reason"] for file in listed["files"]] == ["manual", "nightly"]
    assert (listed["standing"]["waiting"], listed["standing"]["overdue"]) == (False, False)
    answer = hall.manager.client.get(f"/api/v1/backups/files/{listed['files'][0]['name']}")
    with checked(io.BytesIO(answer.getvalue())) as backup:
        assert backup.manifest.tables["hall_staff"].rows == 7
    with refused("not_found"):
        hall.manager.get("backups/files/secret-key")


def test_nightly_backups_clear_out_only_this_halls_old_automatic_ones(hall, usb):
    long_ago = datetime(2020, 1, 1, tzinfo=UTC)
    others = [file_name("ffffff", long_ago, "nightly"), file_name(hall_mark(), long_ago, "manual")]
    for name in [*others, "minutes.txt"]:
        (usb / name).write_text("Not for the retention rule")
    for _ in range(NEWEST_KEPT + 2):
        run_due_jobs()
        hall.wait(24 * 3600)
    assert reasons() == ["nightly"] * NEWEST_KEPT + ["manual"]
    assert len(list(usb.iterdir())) == NEWEST_KEPT + 3 + 1  # The last is the hall's marker.


def test_an_unplugged_disk_is_reported_and_the_closes_that_it_missed_share_a_backup(hall, usb):
    away = usb.rename(usb.with_name("away"))
    for name in ("Matinee", "Evening"):
        hall.open(name)
        hall.close()
    run_due_jobs()
    assert "Check that the folder is there" in backup_standing().problem
    assert (last_backup(), backup_standing().overdue, usb.exists()) == (None, True, False)
    away.rename(usb)
    hall.wait(120)
    run_due_jobs()
    assert (sorted(reasons()), backup_standing().problem) == (["close", "nightly"], "")
    outcomes = JobRun.objects.filter(job="back_up").order_by("id").values_list("outcome", flat=True)
    assert [each.startswith("Saved") for each in outcomes] == [True, False]


def test_a_folder_is_tried_before_it_is_accepted(hall, tmp_path, settings):
    for folder in ("backups", tmp_path / "missing", settings.STATICFILES_DIRS[0]):
        with refused("bad_input") as refusal:
            hall.manager.put("backups/settings/", folder=str(folder), **PLAN)
        assert "folder" in refusal.fields
    Hall.objects.update(practice=True)
    with refused("not_allowed"):
        hall.manager.put("backups/settings/", folder=str(tmp_path), **PLAN)


def test_retention_keeps_recent_days_and_each_months_last():
    now = datetime(2027, 6, 20, 9, tzinfo=UTC)
    files = [BackupFile(Path(), now - timedelta(days), "nightly", 1) for days in range(200)]
    gone = expired(files, now, keep_days=12, keep_months=2)
    kept = [f"{file.made_at:%b %d}" for file in files if file not in gone]
    assert kept == [*(f"Jun {day:02}" for day in range(20, 7, -1)), "May 31", "Apr 30"]
    assert set(files) - set(expired(files, now + timedelta(999), keep_days=1, keep_months=0)) == {
        *files[:10]
    }
    mistaken = [BackupFile(Path(), now + timedelta(3650 + n), "nightly", 1) for n in range(20)]
    assert expired(files[:10] + mistaken, now, keep_days=1, keep_months=0) == []
