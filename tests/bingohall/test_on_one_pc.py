"""Where a hall may keep its data, and how it shares a PC with the practice hall."""

import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from django.db import connection

from core.database.own_disk import require_own_disk
from core.errors import Refusal
from core.flushing import flush_to_disk
from tests.bingohall.remote import MANAGER, set_up


def test_a_hall_in_a_synced_folder_is_refused_before_it_has_a_database(installation, tmp_path):
    folder = tmp_path / "OneDrive - Legion" / "hall"
    refused = installation.run("serve", "--port", "0", BINGOHALL_DATA_DIR=str(folder))
    assert refused.returncode == 1
    assert "which a cloud drive syncs" in refused.stderr
    assert not (folder / "hall.sqlite3").exists()


@pytest.mark.parametrize("mark", [".stfolder", ".dropbox.cache", ".sync_1a2b.db"])
def test_a_synced_folder_is_known_by_its_mark(tmp_path, mark):
    require_own_disk(tmp_path / "Not Dropbox" / "hall")
    (tmp_path / mark).touch()
    with pytest.raises(Refusal, match="cloud drive"):
        require_own_disk(tmp_path / "Not Dropbox" / "hall")


@pytest.mark.parametrize(
    ("kind", "options"), [("cifs", "rw"), ("nfs4", "rw"), ("fuse.rclone", ""), ("NTFS", "remote")]
)
def test_a_share_is_refused_and_a_disk_mounted_inside_it_is_not(monkeypatch, kind, options):
    table = [("/", "ext4", "rw"), ("/office", kind, options), ("/office/usb", "ext4", "rw")]
    mounts = [SimpleNamespace(mountpoint=at, fstype=fs, opts=opts) for at, fs, opts in table]
    monkeypatch.setattr("psutil.disk_partitions", lambda **_: mounts)
    require_own_disk(Path("/office/usb/hall"))
    require_own_disk(Path("/office-2/hall"))
    with pytest.raises(Refusal, match="network share"):
        require_own_disk(Path("/office/hall"))


@pytest.mark.standalone
def test_the_database_and_files_are_flushed_through_a_macs_drive_cache(db, monkeypatch, tmp_path):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
    asked = []
    with monkeypatch.context() as mac, (tmp_path / "file").open("w") as file:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        mac.setattr("fcntl.fcntl", lambda *call: asked.append(call))
        flush_to_disk(file.fileno())
        assert asked == [(file.fileno(), 51)]


def test_one_browser_stays_signed_in_to_the_real_hall_and_the_practice_one(installation):
    assert "default: 8001" in " ".join(installation.run("demo", "--help").stdout.split())
    assert installation.run("init", "--sample", "ontario").returncode == 0
    real = installation.serve()
    set_up(real)
    folder = installation.another_folder("Dropbox/practice")  # It has nothing to lose there.
    practice = installation.start("demo", "--port", "0", BINGOHALL_DATA_DIR=folder)
    with httpx.Client(timeout=60) as browser:

        def post(server, address, **body):
            browser.get(f"{server.url}/sign-in/")
            headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
            url = f"{server.url}/api/v1/{address}"
            browser.post(url, json=body, headers=headers).raise_for_status()

        def signed_in():
            return [browser.get(f"{s.url}/api/v1/jobs/").is_success for s in (real, practice)]

        post(real, "sign-in/", username="manager", password=MANAGER["password"])
        post(practice, "practice/sign-in/", role="manager")
        assert signed_in() == [True, True]
        post(practice, "sign-out/")
        assert signed_in() == [True, False]
