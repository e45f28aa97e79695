"""A real server with a second disk, which is unplugged, changed and at last all that is left."""

import shutil
import tempfile
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.conf import settings
from playwright.sync_api import expect

from hall.backups.folder import file_name
from tests.support.processes import wait_until
from tests.support.staff import PASSWORD

pytestmark = pytest.mark.standalone

A_REAL_HALL = """
from core.database.migrating import migrate; migrate()
from demo.samples.load import load_sample; load_sample(actor=None, sample="ontario", seed=1)
from hall.details.models import Hall; Hall.objects.update(practice=False)
from tests.support.staff import hire; hire("boss", "manager", "cashier")
from sessions.selectors.schedule import business_date_now; print(business_date_now())
"""
UNCOPIED = "from hall.backups.running_copy.changes import noted; print(len(noted()[0]))"


class Manager:
    def __init__(self, server):
        self.client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
        self.client.get("/sign-in/")
        self.send("POST", "sign-in/", username="boss", password=PASSWORD)

    def send(self, method, address, **body):
        headers = {
            "X-CSRFToken": next(v for k, v in self.client.cookies.items() if "csrf" in k),
            "Idempotency-Key": uuid.uuid4().hex,
        }
        answer = self.client.request(method, f"/api/v1/{address}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    def get(self, address):
        return self.client.get(f"/api/v1/{address}").json()

    def choose(self, folder):
        self.send("PUT", "backups/settings/", folder=str(folder), keep_days=1, keep_months=0)

    def wait_for(self, state):
        wait_until(lambda: self.get("backups/")["protection"]["state"] == state, state)

    def back_up(self):
        self.send("POST", "backups/")
        wait_until(lambda: not self.get("backups/")["standing"]["waiting"], "a backup")

    def sell(self, session):
        book = {"items": {"6-on-regular-book": 1}, "total_cents": 800}
        return self.send("POST", f"sessions/{session}/sales/", **book)["number"]

    @property
    def tonight(self):
        return self.client.get("/tonight/dashboard/").text

    @property
    def equipment(self):
        states = {each["name"]: each["state"] for each in self.get("equipment/")}
        return states["Second disk"], states["Last backup"]


@pytest.fixture
def usb(tmp_path):
    """A folder on another file system than the hall's."""
    memory = Path("/dev/shm")
    if not memory.is_dir() or memory.stat().st_dev == tmp_path.stat().st_dev:
        pytest.skip("There is no second file system")
    with tempfile.TemporaryDirectory(dir=memory) as folder:
        yield Path(folder)


def test_a_hall_knows_when_it_is_unprotected_and_outlives_its_disk(installation, usb):
    made = installation.run("shell", "-v0", "-c", A_REAL_HALL)
    assert made.returncode == 0, made.stderr
    server = installation.serve()
    key = installation.run("recovery_key").stdout.splitlines()[0]
    boss = Manager(server)

    # Backups on the hall's own disk are not called good.
    wait_until(lambda: boss.get("backups/")["files"], "the nightly backup")
    assert boss.equipment == ("bad", "bad")
    assert "The hall is unprotected.</strong> It has no second disk" in boss.tonight
    steps = {step["key"]: step for step in boss.get("first-steps/")["steps"]}
    assert (steps["backups"]["done"], steps["backups"]["needed"]) == (False, False)
    former = installation.folder / "former"
    former.mkdir()
    boss.choose(former)
    boss.wait_for("same_disk")
    assert "is on the same disk as the hall" in boss.tonight
    mark = boss.get("backups/")["files"][0]["name"].split("-")[1]
    long_ago = [datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days) for days in range(40)]
    for moment in long_ago:
        (former / file_name(mark, moment, "nightly")).touch()

    # A disk at a fixed mount point leaves an empty folder there when it is unplugged.
    mount = installation.folder / "mount"
    mount.symlink_to(usb)
    boss.choose(mount)
    boss.wait_for("protected")
    assert "unprotected" not in boss.tonight
    mount.unlink()
    mount.mkdir()
    boss.wait_for("unreachable")
    assert "is unplugged" in boss.tonight
    boss.back_up()
    assert "is unplugged" in boss.get("backups/")["standing"]["problem"]
    opening = {"session_type": "evening", "business_date": made.stdout.split()[-1]}
    session = boss.send("POST", "sessions/", **opening)["id"]
    assert boss.sell(session) == 1
    boss.choose(mount)
    assert list(mount.iterdir()) == []

    mount.rmdir()
    mount.symlink_to(usb)
    boss.choose(mount)
    wait_until(lambda: boss.equipment == ("good", "good"), "the disk to be noticed")
    wait_until(lambda: not (former / file_name(mark, long_ago[0], "nightly")).exists(), "clearing")

    # The disk dies, 40 sales after the last backup.
    assert [boss.sell(session) for _ in range(40)] == list(range(2, 42))
    wait_until(lambda: installation.run("shell", "-v0", "-c", UNCOPIED).stdout.strip() == "0")
    server.kill()
    shutil.rmtree(installation.data_dir)
    mount.unlink()
    restored = installation.run("restore", usb, "--key", key)
    assert "books balance" in restored.stdout, restored.stderr
    assert "Receipt numbers 42 to " in restored.stdout

    boss = Manager(installation.serve())
    assert boss.get("codes/R000041/")["page"] == "/receipts/41/"
    assert boss.sell(session) > 2000
    assert boss.equipment == ("bad", "bad")
    assert "The hall is unprotected." in boss.tonight


def test_a_manager_takes_the_disk_that_first_steps_found(hall, new_page, usb, monkeypatch):
    share = SimpleNamespace(device="//office/hall", mountpoint=str(usb), fstype="cifs", opts="rw")
    own = SimpleNamespace(
        device="/dev/own", mountpoint=str(settings.DATA_DIR), fstype="ext4", opts="rw"
    )
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [own, share])
    page = new_page("manager", "/tonight/")
    expect(page.get_by_text("The hall is unprotected.")).to_be_visible()
    page.goto("/first-steps/")
    page.get_by_role("link", name=f"Found: {usb}.").click()
    page.get_by_role("button", name="Use this one").click()
    expect(page.get_by_text("In use")).to_be_visible()
    assert hall.manager.get("backups/")["settings"]["folder"] == str(usb)
