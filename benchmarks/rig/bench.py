"""This module keeps one run's scratch folder and processes, and removes them when it ends."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
LOOPBACK = "127.0.0.1"
# The machine's speed drifts, so what is compared takes turns, in blocks of at most this many.
BLOCK = 25

Figures = dict[str, Any]


class Fault(Exception):
    """The benchmark could not be carried out, so it has no figures."""


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def percentile(seconds: Sequence[float], share: float) -> float:
    """Return a percentile by nearest rank, in milliseconds."""
    return round(sorted(seconds)[ceil(len(seconds) * share) - 1] * 1000, 2)


def median(seconds: Sequence[float]) -> float:
    return percentile(seconds, 0.5)


def ratio(top: float, bottom: float) -> float:
    return round(top / bottom, 3)


def _environment(**more: str) -> dict[str, str]:
    """Return a child's environment, without any variable that could name a real hall."""
    ours = ("BINGOHALL_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**kept, "PYTHONPATH": str(CHECKOUT), "PYTHONUNBUFFERED": "1", **more}


class Process:
    def __init__(self, command: Sequence[str], log: Path, **environment: str) -> None:
        self._log = log
        with log.open("wb") as out:
            self._popen = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=subprocess.STDOUT,
                cwd=log.parent,
                env=_environment(**environment),
            )

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def wait_for(self, pattern: str) -> re.Match[str]:
        while True:
            ended = self.has_ended
            if found := re.search(pattern, self.output):
                return found
            if ended:
                raise Fault(f"{self._popen.args!r} ended early:\n{self.output}")
            time.sleep(0.01)

    @property
    def port(self) -> int:
        """Wait for the server to print the free port that it picked, and return that port."""
        return int(self.wait_for(rf"{re.escape(LOOPBACK)}:([1-9]\d*)\D")[1])

    @property
    def peak_rss_mb(self) -> float:
        status = Path(f"/proc/{self._popen.pid}/status").read_text()
        return round(int(status.partition("VmHWM:")[2].split()[0]) / 1024, 1)

    @property
    def cpu_seconds(self) -> float:
        """Add up the time that its threads have run. Those of a server last as long as it does."""
        threads = Path(f"/proc/{self._popen.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    @property
    def has_ended(self) -> bool:
        return self._popen.poll() is not None

    def succeeds(self) -> bool:
        return self._popen.wait() == 0

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()


class Bench(ExitStack):
    def __init__(self, *, quick: bool, devices: int = 0, seed: int = 1) -> None:
        super().__init__()
        self.quick, self.devices, self.seed = quick, devices, seed
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="bingohall-")))
        self._numbers = count(1)

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def start(self, *command: object, **environment: str) -> Process:
        log = self.folder / f"process-{next(self._numbers)}.log"
        process = Process([str(word) for word in command], log, **environment)
        self.callback(process.kill)
        return process

    def python(self, module: str, *arguments: object, **environment: str) -> Process:
        return self.start(sys.executable, "-m", module, *arguments, **environment)


class Hall:
    """This is an embedded hall in a data folder of its own."""

    def __init__(self, bench: Bench, folder: Path) -> None:
        self.bench, self.folder = bench, folder
        self.database = folder / "hall.sqlite3"
        self.facts: dict[str, Any] = {}

    def start(self, module: str, *arguments: object, **environment: str) -> Process:
        folder = str(self.folder)
        return self.bench.python(module, *arguments, BINGOHALL_DATA_DIR=folder, **environment)

    def prepare(self, step: str, *arguments: object) -> "Hall":
        """Run one of the steps in benchmarks/halls/__main__.py."""
        process = self.start("benchmarks.halls", step, *arguments)
        if not process.succeeds():
            raise Fault(f"The hall could not be prepared:\n{process.output}")
        self.facts |= json.loads(process.output.splitlines()[-1])
        return self

    def serve(self, **environment: str) -> Process:
        return self.start("bingohall", "serve", "--port", 0, **environment)

    def audit_passes(self) -> bool:
        audit = self.start("bingohall", "audit")
        if not (passes := audit.succeeds()):
            say(audit.output)
        return passes


def new_hall(bench: Bench, *, jobs: bool = False) -> Hall:
    """Return the sample hall, with its staff signed in."""
    say("Setting up a hall")
    return Hall(bench, bench.folder / "hall").prepare("staff" if jobs else "staff-without-jobs")
