import shutil
import socket
from datetime import timedelta
from pathlib import Path

import httpx
import pytest
import time_machine
from django.utils import timezone

from bingohall.doctor import disks, ports, records, rules
from bingohall.doctor.certificate import certificate
from bingohall.https.authority import authority_for
from bingohall.server.last_start import Start
from core import timekeeping
from hall.backups.selectors.backups import last_backup_entry
from hall.backups.services.backups import back_up_as_planned
from tests.support.processes import free_port, wait_until

pytestmark = pytest.mark.standalone

MAKE_A_HALL = """
from hall.details.services.hall import create_hall
create_hall(actor=None, name="Lakeside", time_zone="America/Toronto", jurisdiction="ontario")
"""


def doctor(installation, *arguments):
    done = installation.run("doctor", *arguments)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, " ".join(done.stdout.split())


def files_of(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_it_checks_a_hall_that_is_absent_running_or_stopped_and_changes_nothing(installation):
    nowhere = installation.folder / "nowhere"
    done = installation.run("doctor", "--port", free_port(), BINGOHALL_DATA_DIR=str(nowhere))
    assert (done.returncode, "There is no hall" in done.stdout, nowhere.exists()) == (1, 1, 0)

    assert installation.run("shell", "--no-imports", "-c", MAKE_A_HALL).returncode == 0
    # This address is loopback too, but gets HTTPS as one on the hall's network does.
    server = installation.start("serve", "--host", "127.0.0.2", "--port", "0")
    health, here = f"{server.url}/healthz", {"Host": "localhost"}
    wait_until(lambda: httpx.get(health, headers=here, timeout=60).json()["status"] == "ok")
    status, said = doctor(installation)
    assert (status, said.count("Fault ")) == (1, 1), said
    for part in ("OK Clock", "Fault Second disk It has no", "HTTPS works with it", "hall answers"):
        assert part in said

    server.stop()
    doctor(installation)  # The first reader after a stop may fold SQLite's log into its file.
    before = files_of(installation.data_dir)
    assert "The hall is not running" in doctor(installation)[1]
    assert files_of(installation.data_dir) == before


def test_a_wrong_clock_a_lost_disk_and_a_spoilt_backup_are_faults(hall, tmp_path, monkeypatch):
    def states():
        found = (disks.second_disk(running=False), disks.backups(running=True), records.clock())
        assert all(each.mend for each in found if each.state != "good")
        return [each.state for each in found]

    (disk := tmp_path / "disk").mkdir()
    hall.manager.put("backups/settings/", folder=str(disk), keep_days=30, keep_months=12)
    assert "same disk" in disks.second_disk(running=False).detail
    monkeypatch.setattr(disks, "on_the_halls_disk", lambda _folder: False)
    assert states() == ["warn", "warn", "good"]
    back_up_as_planned("nightly")
    assert states()[1] == "good"
    for days, expected in ((2, ["bad", "good"]), (-2, ["good", "bad"])):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            timekeeping.forget()
            timekeeping.catch_up()
            assert states()[1:] == expected
    backup = Path(last_backup_entry().facts["path"])
    backup.write_bytes(backup.read_bytes()[:-100])
    assert states()[1] == "bad"
    shutil.rmtree(disk)
    disk.mkdir()
    monkeypatch.setattr(disks, "is_on_a_second_disk", lambda _folder: False)
    assert "cannot be reached" in hall.manager.client.get("/checkup/panel/").text
    assert list(disk.iterdir()) == []


def test_a_port_that_another_program_holds_is_a_fault(monkeypatch):
    monkeypatch.setattr(ports, "_health", lambda *_: {})
    with socket.create_server(("127.0.0.1", 0)) as other, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        held, free = other.getsockname()[1], unused.getsockname()[1]
        for http, https, state in ((held, None, "bad"), (free, held, "bad"), (free, None, "warn")):
            start = Start(host="127.0.0.1", http_port=http, https_port=https)
            assert ports.call(start).finding.state == state
        monkeypatch.setattr(ports, "_health", lambda *_: {"push": "ok"})
        assert (
            "another Bingo Hall"
            in ports.call(Start(host="127.0.0.1", http_port=held)).finding.detail
        )


def test_a_certificate_with_an_open_a_wrong_or_a_lost_key(settings, tmp_path):
    def state():
        return certificate(Start(host="127.0.0.1", http_port=1), running=False).state

    settings.DATA_DIR = tmp_path
    key, other = (authority_for(name, [name]).file.with_suffix(".key") for name in ("one", "two"))
    assert state() == "good"
    key.chmod(0o644)
    assert state() == "warn"
    shutil.copy(other, key)
    assert state() == "bad"
    key.unlink()
    assert state() == "bad"
    settings.DATA_DIR = tmp_path / ("too long" * 50)  # Even root cannot look there.
    assert state() == "bad"


def test_free_space_and_sqlites_version():
    assert [rules.room("Disk", "/", n * rules.MB).state for n in (99, 100, 1024)] == [
        "bad", "warn", "good"
    ]  # fmt: skip
    versions = {
        "bad": [(3, 30, 1)],
        "warn": [(3, 31, 0), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)],
        "good": [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)],
    }
    for state, each in versions.items():
        assert {rules.sqlite_version(version).state for version in each} == {state}
