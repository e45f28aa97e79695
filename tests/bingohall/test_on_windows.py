"""What Windows needs of the hall, as far as Linux can show it. scripts/check-windows does more."""

import errno
import logging
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from playwright.sync_api import expect

from bingohall.server import ports
from bingohall.server.serving import Server
from bingohall.windows import plan, supervisor
from bingohall.windows.upgrading import back_up_and_upgrade
from core.errors import Refusal
from hall.backups.archive import checked
from hall.details.services.setup import setup_code
from installer.runtime import pins_for_windows
from tests.support.processes import wait_until
from tests.support.server import running_server
from tests.support.staff import PASSWORD, PIN, found


def test_a_failed_accept_leaves_the_port_open(transactional_db, monkeypatch):
    faults = [ConnectionResetError(), OSError(errno.EINVAL, "The name is no longer available")]
    accept = socket.socket.accept

    def unreliably(listening):
        if faults:
            raise faults.pop()
        return accept(listening)

    found()
    monkeypatch.setattr(Server, "accepts_for_itself", True)
    monkeypatch.setattr(socket.socket, "accept", unreliably)
    with running_server() as server:
        assert httpx.get(f"{server.url}/healthz", timeout=60).json()["database"] == "ok"
        assert server.follow().snapshot()["hall"]["name"] == "Test Hall"
    assert faults == []


def test_a_port_is_claimed_for_the_hall_alone_before_it_is_bound(monkeypatch):
    # Linux has no such option, so one that it does have stands in, and is read back at the bind.
    stand_in, claimed, bind = socket.SO_KEEPALIVE, [], socket.socket.bind

    def binding(listening, address):
        claimed.append(listening.getsockopt(socket.SOL_SOCKET, stand_in))
        bind(listening, address)

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(socket, "SO_EXCLUSIVEADDRUSE", stand_in, raising=False)
        windows.setattr(socket.socket, "bind", binding)
        with ports.take_port("127.0.0.1", 0) as taken:
            assert (claimed, taken.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == ([1], 0)
        assert ports.is_in_use(PermissionError(errno.EACCES, "forbidden"))


def test_the_service_restarts_a_server_that_ends_and_asks_the_last_to_stop(monkeypatch, caplog):
    programs = iter(["raise SystemExit('Port 8000 is in use.')", "import sys; sys.stdin.read()"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    servers, stopping = [], threading.Event()

    def start():
        servers.append(subprocess.Popen([sys.executable, "-S", "-c", next(programs)], **pipes))
        return servers[-1]

    def ask_to_stop():
        for server in servers:
            server.stdin.close()

    monkeypatch.setattr(supervisor, "RESTART_SECONDS", 0.05)
    caplog.set_level(logging.INFO, supervisor.logger.name)
    with ThreadPoolExecutor() as pool:
        service = pool.submit(supervisor.keep_running, start, stopping, ask_to_stop)
        try:
            wait_until(lambda: len(servers) == 2 and "Port 8000 is in use." in caplog.messages)
        finally:
            stopping.set()
        service.result()
    assert [server.returncode for server in servers] == [1, 0]
    assert {"The server ended with code 1.", "The server stopped cleanly."} <= {*caplog.messages}


def test_the_data_folder_admits_the_service_by_the_number_that_windows_gives_it():
    windows_own = "S-1-5-80-956008885-3418522649-1831038044-1853292631-2271478464"
    assert plan.service_sid("TrustedInstaller") == windows_own


def test_the_installer_bundles_the_pins_that_windows_needs():
    lines = ["# Pins", "a==1", "b==2 ; sys_platform == 'win32'", "c==3 ; sys_platform != 'win32'"]
    assert pins_for_windows(lines) == ["a==1", "b==2"]


@pytest.mark.standalone
def test_an_installer_backs_up_first_and_refuses_a_newer_hall(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    found()
    back_up_and_upgrade()
    [backup] = tmp_path.glob("backups/*-upgrade.zip")
    with checked(backup) as kept:
        assert kept.manifest.tables["hall_auditentry"].rows
    migrations = MigrationRecorder(connection)
    migrations.record_applied("hall", "9999_of_a_later_release")
    try:
        with pytest.raises(Refusal, match="newer Bingo Hall"):
            back_up_and_upgrade()
    finally:
        migrations.record_unapplied("hall", "9999_of_a_later_release")


def test_the_installers_address_fills_in_the_code_and_then_drops_it(new_page):
    address = plan.set_up_address(8000, setup_code()).removeprefix("http://localhost:8000")
    page = new_page(None, address)
    expect(page.get_by_label("Set-up code")).to_have_value(setup_code())
    assert page.url.endswith("/set-up/")
    assert page.locator("#restore form").get_attribute("data-api").endswith(setup_code())
    page.get_by_label("Hall name").fill("Legion Hall")
    typed = {"Your name": "The Manager", "Username": "boss", "Password": PASSWORD, "PIN": PIN}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    again = page.get_by_label("Type it again")
    again.fill(PASSWORD[:-1])
    assert again.evaluate("field => field.validationMessage") == "The two differ. Type both again."
    again.fill(PASSWORD)
    page.get_by_role("button", name="Set up the hall").click()
    page.wait_for_url("**/first-steps/")


def test_the_firewall_lets_the_internet_reach_only_ports_for_links():
    rules = plan.firewall_rules("python.exe", [8000, 8471])
    [to_all] = [rule for rule in rules if "remoteip=localsubnet" not in rule]
    assert to_all.endswith("localport=8470,8472,8473,8474,8475,8476,8477,8478,8479")
