"""This module runs a PostgreSQL of the benchmark's own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any

import psycopg2

from benchmarks.rig.bench import LOOPBACK, Bench, Fault


def programs() -> Path | None:
    """Return the folder of PostgreSQL's programs, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([*map(str, debian), *os.get_exec_path()]))
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    def __init__(self, bench: Bench, programs: Path) -> None:
        self._programs, self._numbers = programs, count(1)
        self._folder = bench.enter_context(tempfile.TemporaryDirectory(prefix="bingohall-"))
        self._as_owner: dict[str, Any] = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._as_owner["user"] = "nobody"
        with socket.create_server((LOOPBACK, 0)) as probe:
            self._port = probe.getsockname()[1]
        options = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *options], check=True, **self._as_owner)
        self.start()
        bench.callback(self.crash)

    def start(self) -> None:
        options = ["-D", "data", "-h", LOOPBACK, "-p", str(self._port), "-k", ""]
        self._popen = subprocess.Popen(
            [self._programs / "postgres", *options], stderr=subprocess.DEVNULL, **self._as_owner
        )
        while self._popen.poll() is None:
            with suppress(psycopg2.OperationalError):
                psycopg2.connect(self._url("postgres")).close()
                return
            sleep(0.05)
        raise Fault("PostgreSQL did not start.")

    def crash(self) -> None:
        """Stop at once, with no checkpoint, so that the next start has to recover."""
        self._popen.send_signal(signal.SIGQUIT)
        self._popen.wait()

    def new_database(self) -> str:
        name = f"hall_{next(self._numbers)}"
        self._run(f"CREATE DATABASE {name}")
        return self._url(name)

    def destroy(self, url: str) -> None:
        self._run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _run(self, statement: str) -> None:
        with closing(psycopg2.connect(self._url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(statement)

    def _url(self, database: str) -> str:
        return f"postgres://postgres@{LOOPBACK}:{self._port}/{database}"
