"""The service is written into a folder. Nothing here reaches this machine's own systemd."""

import os
import shlex
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from bingohall.systemd import service, unit
from core.errors import Refusal
from tests.support.processes import free_port, program

UNIT = "etc/systemd/system/bingohall.service"
AT_BOOT = "etc/systemd/system/multi-user.target.wants/bingohall.service"


@pytest.fixture
def root(tmp_path):
    program("systemd-analyze", package="systemd")
    (tmp_path / "root/etc").mkdir(parents=True)
    return tmp_path / "root"


def test_systemd_accepts_the_unit_and_removing_it_keeps_the_data(root):
    def run(*arguments):
        return call_command("service", *arguments, "--root", str(root))

    with pytest.raises(CommandError, match="not installed"):
        run("status")
    run("install")
    run("install", "--port", "80")
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", root / UNIT]
    verified = subprocess.run(verify, capture_output=True, text=True, check=False)
    assert (verified.returncode, "bingohall" in verified.stderr) == (0, False), verified.stderr
    assert "AmbientCapabilities=CAP_NET_BIND_SERVICE" in (root / UNIT).read_text()
    assert (root / AT_BOOT).is_symlink()
    assert "bingohall:" in (root / "etc/passwd").read_text()
    assert "It starts at boot" in run("status")

    records = root / "var/lib/bingohall/hall.sqlite3"
    records.parent.mkdir(parents=True)
    records.touch()
    run("remove")
    assert [os.path.lexists(root / each) for each in (UNIT, AT_BOOT, records)] == [0, 0, 1]

    (root / UNIT).write_text("[Service]\nEnvironment=DATABASE_URL=postgres://elsewhere\n")
    for action in ("install", "remove"):
        with pytest.raises(CommandError, match="left as it is"):
            run(action)
    assert "elsewhere" in (root / UNIT).read_text()


def test_a_programs_path_stays_one_word_or_is_refused():
    assert 'ExecStart="/opt/100%% bingo/python" ' in unit.unit_text("/opt/100% bingo/python", "", 1)
    for path in ('/opt/a"b', "/opt/a\nUser=root", "/opt/$HOME"):
        with pytest.raises(Refusal):
            unit.unit_text(path, "0.0.0.0", 8000)


class StandIn:
    """It does systemd's part for a running system: it runs the unit's command and keeps its log."""

    def __init__(self, root, installation, really):
        self._root, self._installation, self._really = root, installation, really
        self.server = None

    def __call__(self, name, *arguments):
        said = ""
        if arguments[0] == f"--root={self._root}":
            return self._really(name, *arguments)
        if name == "runuser":
            return self._really(*arguments[arguments.index("--") + 1 :])
        if arguments[0] == "restart":
            line = (self._root / UNIT).read_text().partition("ExecStart=")[2].splitlines()[0]
            self._installation.command = shlex.split(line)
            self.server = self._installation.start()
        elif arguments[0] == "stop":
            self.server.stop()
        elif arguments[0] == "show":
            state = "active" if self.server.popen.poll() is None else "activating"
            said = f"ActiveState={state}\nInvocationID=1\n"
        elif name == "journalctl":
            said = self.server.output
        return subprocess.CompletedProcess(arguments, 0, said, "")


def test_installing_tells_the_address_and_the_code_and_a_stop_is_clean(
    root, installation, monkeypatch
):
    systemd, port = StandIn(root, installation, service._try), free_port()
    monkeypatch.setattr(service, "_try", systemd)
    system, disk = service.RunningSystem(root), root.parent / "disk"
    disk.mkdir()
    for wrong, why in ((disk / "absent", "Mount the second disk first"), ("/etc", "under /mnt")):
        with pytest.raises(Refusal, match=why):
            system.install("127.0.0.1", port, root / wrong)
    assert not (root / UNIT).exists()

    monkeypatch.setattr(unit, "CLOSED_FOLDERS", ())
    said = system.install("127.0.0.1", port, disk)
    assert systemd.server.popen.args[0] == sys.executable
    for told in (said, system.status()):
        assert f"http://127.0.0.1:{port}/" in told
        assert systemd.server.wait_for(r"Set-up code: \S+")[0] in told
        assert "Ctrl+C" not in told
    assert f"enter {disk / 'bingohall'} under" in said

    systemd.server.stop()
    assert systemd.server.popen.returncode in (0, -15)
    with pytest.raises(Refusal, match="not running"):
        system.status()
    system.remove()
    assert not (root / UNIT).exists()
