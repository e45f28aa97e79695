"""These classes install, report on and remove the service."""

import os
import subprocess
import sys
import time
from pathlib import Path

from bingohall.server.welcome import found_in
from bingohall.systemd import unit
from core.errors import Refusal
from core.flushing import write_whole

# A first start makes the database, which is slow on an old PC.
START_SECONDS = 300


def _try(*command: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", cwd="/", check=False
        )
    except OSError as error:
        raise Refusal("service_failed", f"{command[0]} cannot be run: {error.strerror}.") from error


def _run(*command: str | Path) -> str:
    done = _try(*command)
    if done.returncode:
        raise Refusal("service_failed", f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, text.encode())
    file.chmod(0o644)


class Image:
    """This is the service's files, in a system that need not be running."""

    def __init__(self, root: Path) -> None:
        self._root = f"--root={root}"
        self.unit_file = root / "etc/systemd/system" / unit.NAME
        self._account_file = root / "etc/sysusers.d/bingohall.conf"

    def install(self, host: str, port: int) -> str:
        text = unit.unit_text(sys.executable, host, port)
        self._require_no_other_unit()
        self._add_user()
        self._enable(text)
        return f"Wrote and enabled {self.unit_file}. It starts when that system boots."

    def remove(self) -> str:
        if not self.unit_file.exists():
            return "The service is not installed."
        self._require_no_other_unit()
        self._disable()
        self.unit_file.unlink()
        # The user stays, so that no later one is given its number, and with it the hall's files.
        return f"The service is removed. The hall's data is still in {unit.DATA_DIR}."

    def status(self) -> str:
        self._require_installed()
        return f"The service is installed, as {self.unit_file}. {self._at_boot()}"

    def _add_user(self) -> None:
        _write(self._account_file, unit.ACCOUNT)
        _run("systemd-sysusers", self._root, self._account_file.name)

    def _enable(self, text: str) -> None:
        _write(self.unit_file, text)
        _run("systemctl", self._root, "enable", unit.NAME)

    def _disable(self) -> None:
        _run("systemctl", self._root, "disable", unit.NAME)

    def _at_boot(self) -> str:
        if _try("systemctl", self._root, "is-enabled", unit.NAME).returncode:
            return "It does not start at boot: install it again."
        return "It starts at boot."

    def _require_installed(self) -> None:
        if not self.unit_file.exists():
            raise Refusal("no_service", "The service is not installed.")

    def _require_no_other_unit(self) -> None:
        file = self.unit_file
        if file.exists() and not file.read_bytes().startswith(unit.HEADING.encode()):
            raise Refusal(
                "other_unit",
                f"{file} was not written by this command, and is left as it is. To replace it, "
                "copy its Environment lines into `systemctl edit bingohall`, and delete it.",
            )


class RunningSystem(Image):
    """This is the service on this PC, where it is also started and stopped."""

    def install(self, host: str, port: int, second_disk: Path | None = None) -> str:
        text = unit.unit_text(sys.executable, host, port)
        self._require_no_other_unit()
        self._add_user()
        if _as_the_service(sys.executable, "-I", "-m", "bingohall", "--version"):
            raise Refusal(
                "cannot_install",
                f"The user {unit.USER} cannot run {sys.executable}. Install Bingo Hall where "
                "every user can read it, such as /opt/bingohall.",
            )
        folder = _give_folder_on(second_disk) if second_disk else None
        self._enable(text)
        _run("systemctl", "daemon-reload")
        _run("systemctl", "restart", unit.NAME)
        lines = ["The service is installed. It starts at boot.", "", self._welcome()]
        if folder:
            lines += ["", f"For the second disk, enter {folder} under Hall › Backups."]
        return "\n".join(lines)

    def remove(self) -> str:
        said = super().remove()
        _run("systemctl", "daemon-reload")
        return said

    def status(self) -> str:
        self._require_installed()
        state, log = _state_and_log()
        if state != "active":
            raise _not_running(log)
        said = f"When it started, it said:\n\n{welcome}" if (welcome := found_in(log)) else ""
        return f"The service is running. {self._at_boot()} {said}".strip()

    def _disable(self) -> None:
        _run("systemctl", "stop", unit.NAME)
        super()._disable()

    def _welcome(self) -> str:
        """Wait for what the server prints when it is ready: its addresses and its set-up code."""
        give_up_at = time.monotonic() + START_SECONDS
        while True:
            state, log = _state_and_log()
            if state != "active" or time.monotonic() > give_up_at:
                raise _not_running(log)
            if welcome := found_in(log):
                return welcome
            time.sleep(0.25)


def this_pc() -> RunningSystem:
    if not Path("/run/systemd/system").is_dir():
        raise Refusal(
            "no_systemd",
            "This needs Linux with systemd. On Windows, the installer sets up the service.",
        )
    if sys.platform == "linux" and os.geteuid() != 0:
        raise Refusal("not_root", "Only root can do this. Run it again with sudo.")
    return RunningSystem(Path("/"))


def _as_the_service(*command: str | Path) -> int:
    return _try("runuser", "--user", unit.USER, "--", *command).returncode


def _give_folder_on(disk: Path) -> Path:
    """Make a folder that the service can write. A new disk belongs to root."""
    disk = disk.resolve()
    if not disk.is_dir():
        raise Refusal("no_disk", f"{disk} is not a folder. Mount the second disk first.")
    if any(disk.is_relative_to(closed) for closed in unit.CLOSED_FOLDERS):
        raise Refusal("no_disk", f"The service cannot write in {disk}. Mount the disk under /mnt.")
    folder = disk / "bingohall"
    if folder.is_symlink():
        raise Refusal("no_disk", f"{folder} is a link. Remove it, or name another disk.")
    folder.mkdir(mode=0o700, exist_ok=True)
    # FAT and most shares have no owners, so this may fail. What counts is the test after it.
    _try("chown", "--no-dereference", f"{unit.USER}:", folder)
    if _as_the_service("test", "-w", folder):
        raise Refusal(
            "no_disk",
            f"The user {unit.USER} cannot write to {folder}. Mount the disk under /mnt from "
            f"/etc/fstab, with the option nofail, and for FAT or a share also uid={unit.USER}.",
        )
    return folder


def _state_and_log() -> tuple[str, str]:
    """Return the service's state, and what its latest run has printed."""
    shown = _run("systemctl", "show", "--property=ActiveState,InvocationID", unit.NAME)
    facts = dict(line.partition("=")[::2] for line in shown.splitlines())
    run = facts.get("InvocationID")
    log = _try("journalctl", "--output=cat", f"_SYSTEMD_INVOCATION_ID={run}").stdout if run else ""
    return facts["ActiveState"], log


def _not_running(log: str) -> Refusal:
    lines = [
        "The service is installed, but the hall is not running.",
        *log.splitlines()[-5:],
        "Its log is in `journalctl -u bingohall`. `systemctl restart bingohall` starts it.",
    ]
    return Refusal("service_failed", "\n".join(lines))
