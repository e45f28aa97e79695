"""`bingohall serve` on SQLite, as a real process."""

import os
import signal
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bingohall import cli, data_folder
from tests.bingohall.remote import A_BOOK, Remote, set_up
from tests.support.processes import Installation, wait_until
from tests.support.server import following

pytestmark = pytest.mark.standalone


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("embedded"))
    loaded = installation.run("init", "--sample", "ontario")
    assert loaded.returncode == 0, loaded.stderr
    yield installation
    installation.stop()


@pytest.fixture(scope="module")
def web(sample):
    server = sample.serve()
    return Remote(server, set_up(server))


def test_the_timer_runs_the_nightly_jobs(web):
    assert wait_until(lambda: web.job("tidy_up")["last_finished_at"])


def test_a_second_server_on_the_data_folder_is_refused(sample, web):
    second = sample.run("serve", "--port", "0")
    assert second.returncode == 1
    assert f"A server is already running the hall in {sample.data_dir}" in second.stderr
    assert web.health().json()["status"] == "ok"


def test_a_commands_write_reaches_the_monitors(sample, web):
    with following(web.url) as screen:
        before = screen.snapshot()["version"]
        write = "from core.commands import forget_old_answers; forget_old_answers()"
        assert sample.run("shell", "--command", write).returncode == 0
        assert screen.snapshot()["version"] > before


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
def test_a_full_disk_refuses_a_sale_whole_and_the_hall_carries_on(sample, web):
    import resource

    sales = web.open_session() + "sales/"
    first = web.post(sales, **A_BOOK)["number"]
    # The system refuses to let the database's log grow by more than half a sale.
    log_bytes = (sample.data_dir / "hall.sqlite3-wal").stat().st_size
    pid, size = web.server.popen.pid, resource.RLIMIT_FSIZE
    roomy = resource.prlimit(pid, size, (log_bytes + 20_000, resource.getrlimit(size)[1]))
    sold = 0
    while (answer := web.send("POST", sales, A_BOOK, key=f"sale-{sold}")).is_success:
        sold += 1
        assert sold < 200, "The disk never filled"
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "database_unavailable")
    assert "disk is full" in answer.json()["error"]["message"]

    resource.prlimit(pid, size, roomy)
    retried = web.send("POST", sales, A_BOOK, key=f"sale-{sold}")
    assert retried.json()["number"] == first + sold + 1
    assert sample.run("audit").returncode == 0


def test_a_killed_server_frees_its_folder_and_ctrl_c_stops_the_next_cleanly(installation):
    first = installation.serve()
    code = first.wait_for(r"Set-up code: \S+\n")[0]
    first.kill()
    second = installation.serve()
    with following(second.url) as screen:
        screen.snapshot()
        second.stop(signal.SIGINT)
    assert second.popen.returncode == 0
    assert code in second.output
    assert "Traceback" not in second.output


def test_a_port_in_use_is_explained(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = installation.run("serve", "--port", taken.getsockname()[1])
    assert refused.returncode == 1
    assert "is in use. Stop what uses it, or choose another with --port." in refused.stderr


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must start with postgres://"),
        ({"BINGOHALL_MAX_SOCKETS": "many"}, "Set it to a whole number, such as 2000."),
        ({"BINGOHALL_DATA_DIR": os.devnull}, "Set BINGOHALL_DATA_DIR to a folder"),
    ],
)
def test_a_wrong_setting_says_how_to_mend_it(installation, setting, advice):
    refused = installation.run("serve", "--port", "0", **setting)
    assert refused.returncode == 1
    assert advice in refused.stderr
    assert "Traceback" not in refused.stderr


def test_starts_that_race_share_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(data_folder.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_practice_keeps_away_from_a_real_hall(monkeypatch):
    real = {"DATABASE_URL": "postgres://hall", "REDIS_URL": "redis://hall"}
    monkeypatch.setattr(os, "environ", real)
    cli.keep_practice_apart()
    assert real.pop("BINGOHALL_PRACTICE") == "1"
    assert real == {"BINGOHALL_DATA_DIR": str(data_folder.default_folder("practice"))}
    real["BINGOHALL_DATA_DIR"] = "chosen"
    cli.keep_practice_apart()
    assert real == {"BINGOHALL_DATA_DIR": "chosen", "BINGOHALL_PRACTICE": "1"}


def test_help_lists_the_halls_commands_and_not_djangos():
    listed = [line.split()[0] for line in cli.overview().splitlines() if line.startswith("  ")]
    assert listed.index("serve") < listed.index("init") < listed.index("audit")
    assert "makemigrations" not in listed
