"""Real processes for tests: each is stopped when its test ends."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parents[2]
TEMPLATES = CHECKOUT / ".pytest_cache" / "migrated"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=120):
    """The condition's first true value. The time allowed is generous: it only ends a hang."""
    started = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"Gave up waiting for {what}"
        # Asking often through a long wait takes the processor from what is awaited.
        time.sleep(min(0.03 + waited / 5, 0.3))
    return value


def program(*names, package, also_in=()):
    """A program's path, or a skip that says how to get it."""
    folders = os.pathsep.join([*map(str, also_in), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=folders):
            return found
    pytest.skip(f"{names[0]} is not installed (on Debian: apt-get install {package})")


class Process:
    def __init__(self, command, log, **options):
        self.log = log
        with log.open("wb") as out:
            self.popen = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=subprocess.STDOUT, **options
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, pattern):
        def printed():
            ended = self.popen.poll() is not None
            found = re.search(pattern, self.output)
            assert found or not ended, f"It ended without {pattern!r}:\n{self.output}"
            return found

        return wait_until(printed, repr(pattern))

    @property
    def url(self):
        """The address that a server prints when it is ready, without its last slash."""
        return self.wait_for(r"(http://\S+:\d+)/")[1]

    def stop(self, signal=None):
        if self.popen.poll() is None:
            self.popen.send_signal(signal) if signal else self.popen.terminate()
        try:
            self.popen.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self):
        self.popen.kill()
        self.popen.wait()


@cache
def migrated_folder():
    """An empty hall's data folder. It is kept between runs, until a migration changes."""
    sources = [*CHECKOUT.glob("*/migrations/*.py"), *CHECKOUT.glob("core/database/*.py")]
    sources.append(CHECKOUT / "requirements.txt")
    digest = sha256(b"".join(each.read_bytes() for each in sorted(sources))).hexdigest()
    TEMPLATES.mkdir(parents=True, exist_ok=True)
    hall, done = Installation(TEMPLATES / "hall", template=None), TEMPLATES / "digest"
    with FileLock(TEMPLATES / "lock"):
        if not done.exists() or done.read_text() != digest:
            done.unlink(missing_ok=True)
            shutil.rmtree(hall.folder, ignore_errors=True)
            hall.folder.mkdir()
            made = hall.run("migrate", DATABASE_URL="", DJANGO_SETTINGS_MODULE="bingohall.settings")
            assert made.returncode == 0, made.stderr
            done.write_text(digest)
    return hall.data_dir


def _copy_database(template, folder):
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in template.glob("hall.sqlite3*"):
        shutil.copy(file, folder)


class Installation:
    """A hall as its operator has it: a data folder, an environment and the commands.

    Migrating a new hall takes seconds. So `template` returns a migrated data folder,
    whose database is copied before the first command. A test of a first start sets it to None.
    """

    def __init__(self, folder, template=migrated_folder):
        self.template = template
        self.folder = folder
        self.data_dir = folder / "data"
        self.env = {**os.environ, "BINGOHALL_DATA_DIR": str(self.data_dir)}
        self.env["PYTHONPATH"] = str(CHECKOUT)
        for name in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"):
            self.env.pop(name, None)
        self.command = [sys.executable, "-m", "bingohall"]
        self._started = []

    def run(self, *arguments, seconds=180, **env):
        """Run `bingohall ARGUMENTS` to its end."""
        self._copy_template(env)
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env={**self.env, **env},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=seconds,
            check=False,
        )

    def start(self, *arguments, module=None, **env):
        self._copy_template(env)
        log = self.folder / f"process-{len(self._started)}.log"
        launcher = [sys.executable, "-m", module] if module else self.command
        command = [*launcher, *map(str, arguments)]
        self._started.append(Process(command, log, env={**self.env, **env}, cwd=self.folder))
        return self._started[-1]

    def serve(self, **env):
        return self.start("serve", "--port", "0", **env)

    def stop(self):
        for process in reversed(self._started):
            process.stop()

    def another_folder(self, name):
        """A second data folder, migrated and empty, for BINGOHALL_DATA_DIR."""
        _copy_database(migrated_folder(), self.folder / name)
        return str(self.folder / name)

    def _copy_template(self, overrides):
        env = {**self.env, **overrides}
        elsewhere = env.get("DATABASE_URL") or env.get("BINGOHALL_DATA_DIR") != str(self.data_dir)
        # An installed wheel must show that it carries its own migrations.
        if self.template is None or elsewhere or self.command[0] != sys.executable:
            return
        template, self.template = self.template, None
        if not (self.data_dir / "hall.sqlite3").exists():
            _copy_database(template(), self.data_dir)


@pytest.fixture
def installation(tmp_path):
    hall = Installation(tmp_path)
    yield hall
    hall.stop()
