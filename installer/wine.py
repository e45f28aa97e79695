"""This module makes a Windows PC out of Wine, with what Wine alone needs to run the hall."""

import os
import shutil
import subprocess
from pathlib import Path

from installer.runtime import BUILD, run

# Python's question to WMI crashes Wine, and the others would ask for downloads or a debugger.
LEFT_OUT = "mscoree,mshtml,wbemprox,winedbg.exe,winemenubuilder.exe="
# Rust's wheels get their random numbers from a library that Wine 8 lacks.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Pc:
    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.disk = prefix / "drive_c"
        # A hall's settings on this machine must not reach the one under test.
        kept = {
            name: os.environ[name] for name in ("PATH", "HOME", "DISPLAY") if name in os.environ
        }
        wine = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": LEFT_OUT}
        self._environment = {**kept, **wine, "LANG": "C.UTF-8"}

    def _wineserver(self, option: str) -> None:
        subprocess.run(["wineserver", option], env=self._environment, check=False)

    def boot(self) -> None:
        self._wineserver("--persistent")
        # What starts now keeps its output open for good, so that cannot be a pipe that is read.
        quiet = subprocess.DEVNULL
        subprocess.run(
            ["wine", "wineboot"], env=self._environment, stdout=quiet, stderr=quiet, check=True
        )

    def cut_power(self) -> None:
        """End every program of this prefix. The registry is saved, as Windows would have it."""
        self._wineserver("--kill")
        self._wineserver("--wait")

    def run(self, *command: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            ["wine", *map(str, command)],
            env=self._environment,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=900,
            check=False,
        )


def _install_windows(pc: Pc) -> None:
    pc.boot()
    pc.run("winecfg", "-v", "win10").check_returncode()
    overrides = r"HKCU\Software\Wine\DllOverrides"  # A service does not see the environment's.
    pc.run("reg", "add", overrides, "/v", "wbemprox", "/d", "", "/f").check_returncode()
    pc.cut_power()
    exports = pc.prefix / "forwarder.def"
    exports.write_text(FORWARDER)
    library = pc.disk / "windows" / "system32" / "bcryptprimitives.dll"
    run("ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library)


def new_pc(prefix: Path) -> Pc:
    """Copy a PC that has nothing installed, which is made once."""
    bare = BUILD / "bare-pc"
    if not (bare / "whole").exists():
        shutil.rmtree(bare, ignore_errors=True)
        bare.mkdir(parents=True)
        _install_windows(Pc(bare))
        (bare / "whole").touch()
    shutil.copytree(bare, prefix, symlinks=True)
    return Pc(prefix)
