import os
import threading
from pathlib import Path

import pytest
from django.db import connection

from core.errors import BadInput
from core.jobs.models import JobRun
from hall.backups import disks
from hall.backups.models import BackupPlan
from hall.backups.recovery_key import hall_key
from hall.backups.running_copy import changes, copier, log, reading
from hall.backups.selectors.protection import protection
from hall.backups.services.backup_folder import clear_out_old_copies
from hall.backups.services.backups import back_up_as_planned, plan_backups, restore
from hall.backups.shapes import BackupChoices
from hall.staff.models import Staff
from tests.core.test_commands import bank
from tests.hall.backups.test_restoring import empty_the_hall, everything
from tests.support.processes import wait_until
from tests.support.staff import found, hire


class SecondDisk:
    def __init__(self, folder):
        self.folder, self.copier = folder, copier.Copier()

    def catch_up(self):
        def has_its_base():
            self.copier.keep_copy()
            return changes.progress().base == changes.progress().log

        wait_until(has_its_base, "the copy")

    @property
    def log(self):
        return log.log_path(changes.progress().path, changes.progress().log)

    def newest(self):
        """How many transfers a restore would bring back, and what it would say."""
        remarks = []
        with reading.opened(self.folder, remarks) as backup:
            return len(list(backup.rows("ledger_transfer"))), " ".join(remarks)


@pytest.fixture
def usb(transactional_db, tmp_path):
    found()
    disk = SecondDisk(tmp_path / "usb")
    disk.folder.mkdir()
    choices = BackupChoices(folder=str(disk.folder), keep_days=14, keep_months=12)
    plan_backups(actor=hire("manager"), choices=choices)
    disk.catch_up()
    yield disk
    changes.stop_noting()


def test_added_changed_and_deleted_rows_come_back_exactly_across_a_new_base(usb, monkeypatch):
    bank()
    cashier = hire("cashier")
    Staff.objects.filter(id=cashier.id).update(name="Zoë Before")
    at = changes.progress().base_made_at
    JobRun.objects.create(job="back_up", queued_at=at, due_at=at)
    with monkeypatch.context() as patch:
        patch.setattr(copier, "NEW_BASE_AT_BYTES", 1)
        usb.copier.keep_copy()
    usb.catch_up()
    assert sorted(path.name for path in usb.log.parent.iterdir()) == ["000002.base", "000002.log"]
    bank()
    JobRun.objects.all().delete()
    with connection.cursor() as cursor:  # As another program might.
        cursor.execute("UPDATE hall_staff SET name = 'Zoë Private' WHERE id = %s", [cashier.id])
    usb.catch_up()
    written = str([segment.lines for segment in log.segments(usb.log.parent, 2)])
    assert "cashier" in written
    assert "Private" not in written
    assert cashier.password not in written

    before, key = everything(), hall_key().printed
    changes.stop_noting()
    empty_the_hall()
    assert restore(usb.folder, key).faults == []
    after = everything()
    del after["core.AuditEntry"][len(before["core.AuditEntry"]) :]
    del before["core.AuditHead"], after["core.AuditHead"]
    assert after == before


def test_a_torn_last_write_costs_only_itself_and_the_copy_starts_again(usb):
    for _ in range(2):
        bank()
        usb.catch_up()
    torn = usb.log
    assert usb.newest()[0] == 2
    os.truncate(torn, torn.stat().st_size - 5)
    transfers, said = usb.newest()
    assert (transfers, "cut off or damaged" in said) == (1, True)

    bank()
    usb.catch_up()
    transfers, said = usb.newest()
    assert (transfers, f"Not used: {torn.parent}" in said) == (3, True)
    mark, made_at = torn.parent.name.split("-")[1], changes.progress().base_made_at
    clear_out_old_copies(mark, made_at.replace(year=2001))
    assert torn.exists()
    clear_out_old_copies(mark, made_at.replace(year=2101))
    assert log.copies_in(usb.folder, mark) == [usb.log.parent]


def test_a_hall_leaves_a_log_that_its_twin_has_added_to(usb):
    twins_place = changes.progress()
    bank()
    usb.catch_up()
    theirs, written = usb.log, usb.log.read_bytes()
    changes.save(twins_place)
    bank()
    usb.catch_up()
    assert (usb.log != theirs, theirs.read_bytes()) == (True, written)
    assert usb.newest()[0] == 2


def test_a_folder_gives_its_newest_backup_but_never_guesses_between_halls(usb, tmp_path):
    bank()
    back_up_as_planned("close")
    transfers, said = usb.newest()
    assert (transfers, "-close.zip" in said) == (1, True)
    (usb.folder / "bingohall-ffffff-2027-01-01-000000Z-close.zip").touch()
    for folder, code in ((usb.folder, "several_halls"), (tmp_path, "no_backup")):
        with pytest.raises(BadInput) as refusal, reading.opened(folder, []):
            pass
        assert refusal.value.code == code
    with reading.opened(usb.log.parent, []) as backup:
        assert list(backup.rows("ledger_transfer")) == []


def test_a_copy_that_falls_behind_says_so_and_no_folder_means_no_triggers(usb):
    bank()
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {changes.CHANGES} SET at = at - 12")
    assert protection().state == "behind"
    usb.catch_up()
    assert protection().copy_current
    BackupPlan.objects.update(folder="")
    usb.copier.keep_copy()
    assert changes.CHANGES not in connection.introspection.table_names()
    bank()  # A trigger that was left would fail here.


def test_a_share_that_hangs_holds_one_thread_and_nobody_waits_for_it(monkeypatch):
    monkeypatch.setattr(disks, "PATIENCE_SECONDS", 0.05)
    back, calls = threading.Event(), []

    def listing():
        calls.append(1)
        return back.wait(60)

    for _ in range(3):
        with pytest.raises(OSError, match="does not answer"):
            disks.without_hanging(listing)
    back.set()
    assert calls == [1]


def test_partitions_and_volumes_lead_down_to_their_disk(tmp_path):
    for name in ("sda/sda1", "sda/sda2", "sdb/sdb1"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "partition").touch()
    (tmp_path / "dm-0/slaves").mkdir(parents=True)
    (tmp_path / "dm-0/slaves/sda2").symlink_to(tmp_path / "sda/sda2")
    found = [disks.disks_under(Path(tmp_path, each)) for each in ("sda/sda1", "dm-0", "sdb/sdb1")]
    assert found == [{"sda"}, {"sda"}, {"sdb"}]
