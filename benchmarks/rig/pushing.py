"""This module times a push from the POST to the last screen, on the hall or on a baseline."""

import json
from http.client import HTTPConnection
from time import perf_counter

from benchmarks.rig.bench import LOOPBACK, Bench, Fault
from benchmarks.rig.screens import PATIENCE_SECONDS, Room
from benchmarks.rig.staff import Caller

SOCKETS = 1_000
BALLS = 200
# Uneven, so that balls do not fall into step with the tills or with the server's own timers.
GAP_SECONDS = (0.02, 0.06)


def sign_of(ball: int) -> bytes:
    return b'"last_ball":%d,' % ball


class Calling:
    def __init__(self, caller: Caller, room: Room, port: int, sockets: int) -> None:
        self.caller, self.room = caller, room
        self.screens = room.seat(port, sockets)
        self.missed = 0
        self.pushed: list[bytes] = []

    def ball(self) -> float:
        caller = self.caller
        call = caller.next_call()
        self.room.idle(caller.dice.uniform(*GAP_SECONDS))
        began = perf_counter()
        caller.station.send("POST", caller.at("balls/"), call)
        self.missed += self.room.wait(self.screens, sign_of(call["ball"]))
        taken = perf_counter() - began
        caller.game = json.loads(caller.station.answer())
        self.pushed.append(self.screens[0].snapshot)
        return taken

    def require_the_truth(self) -> None:
        """Fail unless every screen comes to hold what a snapshot built afresh says."""
        fresh = self.caller.station.get("snapshot/") | {"at": None}
        for _ in range(100):
            held = {screen.snapshot for screen in self.screens}
            if all(json.loads(each) | {"at": None} == fresh for each in held):
                return
            self.room.idle(0.1)
        raise Fault("The screens do not show the hall as it is.")


class Baseline:
    """A baseline is a server that sends the body of each POST to its sockets."""

    def __init__(self, room: Room, port: int, sockets: int, post_port: int | None = None) -> None:
        self._room, self._port = room, post_port or port
        self.screens = room.seat(port, sockets)

    def push(self, snapshot: bytes, patience: float = PATIENCE_SECONDS) -> tuple[float, int]:
        """Send a snapshot, and return the time taken and how many screens missed it."""
        sign = b'"version":%d,' % json.loads(snapshot)["version"]
        connection = HTTPConnection(LOOPBACK, self._port, timeout=60)
        connection.connect()
        self._room.idle(sum(GAP_SECONDS) / 2)
        began = perf_counter()
        connection.request("POST", "/", snapshot)
        missed = self._room.wait(self.screens, sign, patience)
        taken = perf_counter() - began
        connection.close()
        return taken, missed


def bare_server(bench: Bench, room: Room, sockets: int, how: str) -> tuple[Baseline, int]:
    """Start a bare server, and return it with the port that its websockets are on."""
    process = bench.python("benchmarks.baselines.bare", how)
    post_port = int(process.wait_for(r"POST to (\d+)\n")[1])
    return Baseline(room, process.port, sockets, post_port), process.port
