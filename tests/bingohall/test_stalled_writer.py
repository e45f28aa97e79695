"""On PostgreSQL, a process that stops while it holds the write lock."""

import pytest

from tests.bingohall.remote import Remote, set_up
from tests.support.processes import wait_until

pytestmark = pytest.mark.standalone

STALL = """
import time
from core.commands import command

@command("stalled")
def stall(*, actor):
    print("Holding the lock", flush=True)
    time.sleep(300)

stall(actor=None)
"""


def test_health_tells_of_a_stalled_writer_which_is_then_cut_off(installation, postgres):
    installation.env["DATABASE_URL"] = postgres.new_database()
    assert installation.run("init", "--sample", "ontario").returncode == 0
    server = installation.serve()
    web = Remote(server, set_up(server))
    stalled = installation.start("shell", "--command", STALL)
    stalled.wait_for("Holding the lock")

    wait_until(lambda: web.health().status_code == 503, "the health check to notice")
    assert web.health().json()["database"] == "down"
    assert web.post("exclusions/", name="Ed Example", ground="hall")["id"] == 1
    assert stalled.popen.poll() is None
    wait_until(lambda: web.health().json()["status"] == "ok", "the hall to be well")
