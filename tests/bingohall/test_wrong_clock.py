"""`bingohall serve` as a real process, on a PC whose clock is wrong."""

import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.bingohall.remote import A_BOOK, Remote, set_up
from tests.support.processes import Installation, wait_until

pytestmark = pytest.mark.standalone

TEN_YEARS = 3653
NOW = datetime.now(UTC)


class Pc:
    """A hall with an empty account, a self-exclusion and a fortnight of backups."""

    def __init__(self, installation):
        self.installation = installation
        assert installation.run("init", "--sample", "ontario").returncode == 0
        self.server = installation.serve()
        self.token = set_up(self.server)
        web = Remote(self.server, self.token)
        web.post("accounts/", name="Ida Idle", born_on="1950-06-01", pin="2468")
        until = str(NOW.date() + timedelta(days=5 * 365))
        web.post("exclusions/", name="Ed Example", ground="self", until=until)
        wait_until(lambda: web.job("back_up_nightly")["last_finished_at"], "the first backup")
        [first] = self.backups()
        mark = first.name.split("-")[1]
        for days in range(1, 14):
            name = f"bingohall-{mark}-{NOW - timedelta(days):%Y-%m-%d-%H%M%S}Z-nightly.zip"
            shutil.copy(first, first.with_name(name))
        self.first_backups = self.backups()

    def backups(self):
        return set((self.installation.data_dir / "backups").glob("*.zip"))

    def restart(self, out_by_days):
        self.server.stop()
        self.server = self.installation.start(
            *("serve", "--port", "0"),
            module="tests.support.wrong_clock",
            CLOCK_OUT_BY_DAYS=str(out_by_days),
        )
        return Remote(self.server, self.token)

    def assert_nothing_is_lost(self):
        assert self.backups() >= self.first_backups
        with closing(sqlite3.connect(self.installation.data_dir / "hall.sqlite3")) as database:
            names = database.execute("SELECT name FROM sales_playeraccount").fetchall()
        assert names == [("Ida Idle",)]


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("wrong-clock"))
    try:
        yield Pc(installation)
    finally:
        installation.stop()


def excluded(web):
    return "Ed Example" in web.send("GET", "exclusions/?name=Ed+Example").text


def test_nothing_is_dated_in_the_past(pc):
    web = pc.restart(-TEN_YEARS)
    then = str(NOW.date() - timedelta(TEN_YEARS))
    answer = web.send("POST", "sessions/", {"session_type": "evening", "business_date": then})
    assert answer.json()["error"]["code"] == "clock_in_doubt"
    assert web.send("POST", "clock/", {}).status_code == 400
    assert datetime.fromisoformat(web.get("clock/")["now"]) >= NOW
    assert (web.health().status_code, web.health().json()["clock"]) == (200, "degraded")


def test_ten_years_ahead_loses_nothing_even_once_it_is_confirmed(pc):
    web = pc.restart(TEN_YEARS)
    assert (web.get("clock/")["doubt"], excluded(web)) == ("ahead", True)
    pc.assert_nothing_is_lost()

    web.post("clock/")
    web = pc.restart(TEN_YEARS)  # A server runs the nightly jobs as it starts.
    wait_until(lambda: web.job("back_up_nightly")["last_finished_at"] > str(NOW.year + 9))
    pc.assert_nothing_is_lost()

    web = pc.restart(0)
    assert web.get("clock/")["doubt"] == "behind"
    assert web.post("clock/")["doubt"] is None
    pc.assert_nothing_is_lost()
    assert excluded(web)


def test_a_jump_in_mid_session_is_noticed_and_sales_go_on(pc):
    web = pc.restart(0)
    sales = web.open_session() + "sales/"
    pc.server.popen.send_signal(signal.SIGUSR1)
    wait_until(lambda: web.get("clock/")["doubt"] == "jumped", "the jump to be noticed")
    sold_at = datetime.fromisoformat(web.post(sales, **A_BOOK)["at"])
    assert abs(sold_at - datetime.now(UTC)) < timedelta(days=1)
