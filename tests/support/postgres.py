"""A throw-away PostgreSQL."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from tests.support.processes import Process, free_port, program, wait_until


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return program(name, package="postgresql", also_in=debian)


class Postgres:
    def __init__(self):
        initdb = _program("initdb")
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="bingohall-postgres-"))
        self._numbers = itertools.count(1)
        self._as_owner = {"cwd": self._folder}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._as_owner["user"] = "nobody"
        subprocess.run(
            [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"],
            env={**os.environ, "LC_ALL": "C"},
            check=True,
            capture_output=True,
            **self._as_owner,
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        options = ["-F", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [_program("postgres"), "-D", "data", *options]
        self._process = Process(command, self._folder / "log", **self._as_owner)
        wait_until(self._answers, "PostgreSQL")

    def crash(self):
        """Stop at once, with no checkpoint and no goodbye to clients."""
        self._process.stop(signal.SIGQUIT)

    def new_database(self):
        """The URL of an empty database."""
        name = f"hall_{next(self._numbers)}"
        with closing(psycopg2.connect(self._url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def _answers(self):
        assert self._process.popen.poll() is None, self._process.output
        try:
            psycopg2.connect(self._url("postgres")).close()
        except psycopg2.OperationalError:
            return False
        return True


@pytest.fixture(scope="session")
def postgres():
    """Shared by the whole run. A test that stops one makes its own: `with Postgres() as …`."""
    with Postgres() as server:
        yield server
