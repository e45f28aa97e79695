"""A throw-away Redis."""

import pytest

from tests.support.processes import Process, free_port, program


class Redis:
    def __init__(self, folder):
        self._program = program("redis-server", "valkey-server", package="redis-server")
        self._folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = Process(command, self._folder / "redis.log", cwd=self._folder)
        self.process.wait_for("Ready to accept connections")

    def crash(self):
        self.process.kill()


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.crash()
