"""This module installs the hall under Wine, and works a night through its service.

It needs a network and a process list of its own, which scripts/check-windows gives it.
"""

import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from installer.build import own_version, pack, stage
from installer.night import PORT, Night, expect, is_up, until
from installer.runtime import BUILD, run
from installer.wine import Pc, new_pc

FIRST, NEWER = BUILD / "first.exe", BUILD / "newer.exe"
NEWER_VERSION = f"{own_version()}.1"
PROGRAM = r"C:\Program Files\Bingo Hall"
SERVICE_KEY = r"HKLM\System\CurrentControlSet\Services\BingoHall"
REMOVAL_KEY = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall\BingoHall"


def _running(step: str) -> list[psutil.Process]:
    """Return the processes that are running one of the installed program's steps."""
    found = psutil.process_iter(["cmdline"])
    return [
        each for each in found if {"bingohall.windows", step} <= {*(each.info["cmdline"] or ())}
    ]


class Trial:
    def __init__(self, pc: Pc) -> None:
        self.pc, self.night = pc, Night()
        self.program = pc.disk / "Program Files" / "Bingo Hall"
        self.data = pc.disk / "ProgramData" / "BingoHall"

    def must(self, *command: object) -> str:
        done = self.pc.run(*command)
        if done.returncode:
            raise SystemExit(f"FAILED: {command} ended with {done.returncode}.\n{done.stdout}")
        return done.stdout

    def bingohall(self, *words: str) -> str:
        return self.must("cmd", "/c", "call", rf"{PROGRAM}\bingohall.cmd", *words)

    def shortcuts(self) -> list[str]:
        return [link.stem for link in self.pc.disk.glob("users/Public/Desktop/*.lnk")]

    def log(self) -> str:
        file = self.data / "logs" / "server.log"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    def install(self) -> None:
        with socket.create_server(("127.0.0.1", PORT)):
            refused = self.pc.run(FIRST, "/S").returncode
        expect(refused and not self.program.exists(), "a port that is in use stops the installer")
        self.must(FIRST, "/S")
        expect(is_up(), "the installer ends with the hall running")
        expect(r"NT SERVICE\BingoHall" in self.must("reg", "query", SERVICE_KEY), "as its own user")
        expect(sorted(self.shortcuts()) == ["Bingo Hall", "Bingo Hall practice"], "with shortcuts")
        notices = (self.program / "program" / "NOTICES.txt").read_text(encoding="utf-8")
        expect(all(name in notices for name in ("python 3", "Django 5", "openssl")), "and notices")
        self.bingohall("init", "--sample", "ontario")
        python = rf"{PROGRAM}\program\python.exe"
        self.night.set_up(self.must(python, "-m", "bingohall.windows", "code"))

    def play(self) -> None:
        self.night.open_session()
        self.night.sell()
        self.night.call(9)
        self.night.use_https(self.data / "certificates" / "authority-0001.crt")
        self.night.report()
        self.night.read_a_workbook()
        self.night.back_up()
        (self.pc.disk / "Second disk").mkdir()
        self.night.keep_a_copy(r"C:\Second disk")
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", PORT)) as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        expect(is_up(), "clients that break off leave the port open")

    def restart(self) -> None:
        [server] = _running("serve")
        server.kill()
        until(lambda: "The server ended" in self.log() and is_up(), "a killed server comes back")
        self.night.sell()
        self.pc.cut_power()
        expect(not is_up(), "the power is cut")
        self.pc.boot()
        until(is_up, "the hall starts at boot")
        self.night.sell()
        self.night.call(22)
        self.night.close()

    def upgrade(self) -> None:
        stale = self.program / "program" / "Lib" / "site-packages" / "hall" / "stale.py"
        stale.touch()
        backups = self.data / "backups"
        aside = backups.rename(self.data / "aside")
        backups.touch()  # A file in the folder's place makes the backup fail.
        refused = self.pc.run(NEWER, "/S").returncode
        expect(refused and stale.exists(), "with no backup, the earlier program is put back")
        backups.unlink()
        aside.rename(backups)
        until(is_up, "and runs again")
        stops = self.log().count("stopped cleanly")
        self.must(NEWER, "/S")
        expect(self.log().count("stopped cleanly") == stops + 1, "an upgrade stops it cleanly")
        expect(not stale.exists(), "replaces the program")
        expect(NEWER_VERSION in self.must("reg", "query", REMOVAL_KEY), "records its version")
        expect(len(self.night.backups("upgrade")) == 1, "and leaves a backup")
        self.night.report()
        self.bingohall("audit")
        expect(self.pc.run(FIRST, "/S").returncode and is_up(), "an older installer is refused")

    def remove(self) -> None:
        self.must(rf"{PROGRAM}\Uninstall.exe", "/S")
        until(lambda: self.pc.run("reg", "query", REMOVAL_KEY).returncode, "the hall is removed")
        expect(not (self.program.exists() or self.shortcuts()), "with its files and shortcuts")
        expect(self.pc.run("reg", "query", SERVICE_KEY).returncode and not is_up(), "and service")
        self.must(NEWER, "/S")
        self.night.report()
        expect(is_up(), "a later install carries on with the data")


def build() -> None:
    folders = stage()
    pack(folders, FIRST, own_version(), compressed=False)
    pack(folders, NEWER, NEWER_VERSION, compressed=False)


def check() -> None:
    if os.getpid() != 1:
        raise SystemExit("Run scripts/check-windows, which keeps the hall off the real network.")
    run("ip", "link", "set", "lo", "up")
    with TemporaryDirectory() as folder:
        trial = Trial(new_pc(Path(folder, "pc")))
        try:
            trial.pc.boot()
            for step in (trial.install, trial.play, trial.restart, trial.upgrade, trial.remove):
                step()
            expect("Traceback" not in trial.log(), "the log holds no fault")
        except BaseException:
            with suppress(OSError):
                print(f"The service's log:\n{trial.log()}", file=sys.stderr)
            raise
        finally:
            trial.pc.cut_power()
    print("All passed, under Wine.")


if __name__ == "__main__":
    {"build": build, "check": check}[sys.argv[1]]()
