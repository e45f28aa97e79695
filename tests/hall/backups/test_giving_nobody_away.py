"""A lost backup and an erased winner, in real servers and through an operator's commands."""

import re
import sqlite3
import subprocess
from contextlib import closing

import httpx
from playwright.sync_api import expect

from hall.backups.recovery_key import hall_key
from hall.backups.writing import write_backup
from hall.details.services.setup import setup_code
from tests.hall.backups.test_for_real import succeeded
from tests.hall.backups.test_restoring import empty_the_hall
from tests.hall.backups.test_sealing import MARK, members_with
from tests.support.processes import wait_until
from tests.support.staff import PASSWORD, found, hire

# A night of a few days ago, in a hall that keeps details for one day.
A_WINNER = f"""
import time_machine
from datetime import UTC, datetime, timedelta
from core.database.migrating import migrate; migrate()
from hall.staff.services.staff import recover_manager
from tests.support.hall import SampleHall
from tests.support.players import new_player
from tests.support.prizes import FRO_CLEAR, set_prize, win_a_line
then = datetime.now(UTC) - timedelta(days=4)
with time_machine.travel(then - timedelta(days=1), tick=False) as clock:
    hall = SampleHall(clock)
    set_prize("mini-1", amount_cents=1_000_00)
    hall.open(day=then.date())
    win_a_line(hall, receipts=[hall.sell()])
    hall.paymaster.post("prizes/1/holds/fro/", **FRO_CLEAR | {{"name": "{MARK} Winner"}})
    hall.paymaster.post("prizes/1/pay/")
    new_player(hall, cents=0, paired=False, name="{MARK} Holder")
    recover_manager(username="manager", password="{PASSWORD}")
    hall.set_rules(winner_details_days=DAYS)
"""


def play_a_night(installation, days_kept):
    succeeded(installation.run("shell", "-v0", "-c", A_WINNER.replace("DAYS", str(days_kept))))


def signed_in(url, password=PASSWORD):
    """A function that posts to the API as the manager."""
    client = httpx.Client(base_url=url, trust_env=False, timeout=60)

    def post(address, **body):
        token = next(value for name, value in client.cookies.items() if "csrf" in name)
        answer = client.post(f"/api/v1/{address}", json=body, headers={"X-CSRFToken": token})
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    client.get("/sign-in/")
    post("sign-in/", username="manager", password=password)
    return post


def test_a_backup_left_on_a_bus_opens_only_with_the_key(installation):
    play_a_night(installation, 730)
    post = signed_in(installation.serve().url)
    post("backups/")
    (file,) = wait_until(lambda: list(installation.data_dir.glob("backups/*-manual.zip")))
    assert members_with(file, MARK, "pbkdf2") == []
    key = post("backups/recovery-key/")["key"]
    installation.stop()

    with_key = {"BINGOHALL_DATA_DIR": installation.another_folder("with")}
    succeeded(installation.run("restore", file, "--key", key.lower(), **with_key))
    post = signed_in(installation.serve(**with_key).url)
    assert post("prizes/1/winner/")["name"] == f"{MARK} Winner"
    assert post("backups/recovery-key/")["key"] == key
    installation.stop()

    installation.env["BINGOHALL_DATA_DIR"] = installation.another_folder("without")
    said = succeeded(installation.run("restore", file))
    assert "books balance" in said
    way_in = re.search("`bingohall (.+?)`", said)[1].split()
    command, env = [*installation.command, *way_in], installation.env
    subprocess.run(command, env=env, input="a new long phrase\n", text=True, check=True)
    post = signed_in(installation.serve().url, "a new long phrase")
    assert post("prizes/1/winner/")["name"] == "(sealed)"


def test_erased_details_leave_the_database_file_and_its_log(installation):
    def on_disk(text):
        files = installation.data_dir.glob("hall.sqlite3*")
        return [file.name for file in files if text.encode() in file.read_bytes()]

    play_a_night(installation, 1)
    assert on_disk(f"{MARK} Winner") and on_disk(f"{MARK} Holder")
    post = signed_in(installation.serve().url)
    wait_until(lambda: not on_disk(MARK), "the night's erasing")

    person = post("exclusions/", name="Quentin Barred", ground="hall")["id"]
    assert on_disk("Quentin") == ["hall.sqlite3-wal"]
    with closing(sqlite3.connect(installation.data_dir / "hall.sqlite3")) as report:
        report.execute("BEGIN")
        report.execute("SELECT count(*) FROM sales_excludedperson").fetchall()
        post(f"exclusions/{person}/end/", reason="A mistake.")
    wait_until(lambda: not on_disk("Quentin"), "the log to be emptied after the reader")


def test_a_manager_prints_the_key_and_is_told_what_a_restore_lacks_without_it(new_page, tmp_path):
    found()
    page = new_page(hire("manager"), "/backups/")
    page.get_by_role("link", name="Print it").click()
    assert hall_key().printed not in page.content()
    page.get_by_role("button", name="Print the key").click()
    expect(page.get_by_text(hall_key().printed)).to_be_visible()
    page.emulate_media(media="print")
    page.emulate_media(media="screen")
    page.get_by_label("Last group on the paper").fill(hall_key().printed[-4:])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Printing it again gives the same key.")).to_be_visible()

    write_backup(tmp_path / "hall.zip")
    page.close()
    empty_the_hall()
    page = new_page(None, "/backups/")
    page.get_by_role("button", name="Restore a backup instead").click()
    page.get_by_label("Code from the installer").fill(setup_code())
    page.get_by_label("Backup file").set_input_files(tmp_path / "hall.zip")
    page.get_by_label("Recovery key").fill("ABCD")
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("That recovery key is mistyped").first).to_be_visible()
    page.get_by_label("Recovery key").fill("")
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("bingohall recover manager")).to_be_visible()
