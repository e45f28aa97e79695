"""These stand-ins for players' devices send what the page at /play/ sends, when it does.

This is the twin of static/devices/state.js and static/hall/js/feed.js, less the drawing.
tests/devices/test_like_the_benchmark.py plays one of each, and compares what they send.
"""

import heapq
import json
import select
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from http.client import HTTPConnection
from itertools import count
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.rig.bench import LOOPBACK, Bench, Fault
from benchmarks.rig.screens import TEXT, Screen, upgrade

RECONNECT_MS = (200, 500, 1000, 2000, 3000)
SILENCE_MS = 7500
CATCH_UP_MS = 1000
CHANGES_TOLD = 40
PATIENCE_SECONDS = 60

Json = dict[str, Any]


# Every device is sent the same text. Reading it once keeps this process out of the figures.
@lru_cache(maxsize=8)
def _parsed(payload: bytes) -> Json:
    message: Json = json.loads(payload)
    return message


class Crowd:
    """The crowd serves all the devices of a run from one thread."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.dice = bench, Random(1)
        self.epoll = bench.enter_context(select.epoll())
        self.connected: dict[int, Device] = {}
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._timers, (perf_counter() + seconds, next(self._order), action))

    def _step(self, seconds: float) -> None:
        if self._timers:
            seconds = min(seconds, self._timers[0][0] - perf_counter())
        for number, _ in self.epoll.poll(max(seconds, 0)):
            if device := self.connected.get(number):
                device.attend()
        now = perf_counter()
        while self._timers and self._timers[0][0] <= now:
            heapq.heappop(self._timers)[2]()

    def idle(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._step(left)

    def wait(self, devices: list["Device"], ready: Callable[["Device"], object]) -> int:
        """Go on until each has been ready. Return how many never were."""
        waiting, end = list(devices), perf_counter() + PATIENCE_SECONDS
        while waiting and perf_counter() < end:
            if ready(waiting[-1]):
                waiting.pop()
            else:
                self._step(0.05)
        return sum(not ready(each) for each in waiting)


class Device(Screen):
    """This acts as one device. `own` stands in for `play/` on a bare server, which has no API.

    What it sends is added to `sent`, if that is given.
    """

    def __init__(
        self,
        crowd: Crowd,
        port: int,
        pairing: Json,
        own: Json | None = None,
        sent: list[object] | None = None,
    ) -> None:
        self.pairing, self.own, self.port = pairing, own or {}, port
        self.hall: Json = {}
        self.daubs: dict[int, list[int]] = {}
        self.on_ball: Callable[[Device], object] | None = None
        self.sent = sent
        self.network_up, self.online, self.known = True, False, False
        self.timeouts = self.presses = self._failures = 0
        self._crowd, self._bare = crowd, own is not None
        self._open = self._shaking_hands = False
        self._heard_at, self._behind_since = 0.0, 0.0
        self._in_doubt: set[int] = set()
        self._patterns: set[int] = set()
        crowd.bench.callback(self._close)
        self._fetch_own()
        self.connect()
        self._watch()

    def _note(self, what: object) -> None:
        if self.sent is not None:
            self.sent.append(what)

    def _get(self, address: str) -> Any:
        self._note(f"GET {address}")
        headers = {"Authorization": f"Bearer {self.pairing['token']}"}
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE_SECONDS)) as http:
            http.request("GET", address, headers=headers)
            response = http.getresponse()
            if response.status != 200:
                raise Fault(f"A device was answered {response.status} at {address}.")
            return json.load(response)

    def _fetch_own(self) -> None:
        if not self._bare:
            own = self._get("/api/v1/play/")
            games = {game["id"]: game["acknowledged"] for game in own["games"]}
            self.own = own | {"games": games, "receipts": []}
            self.faces = [len(game["faces"]) for game in own["games"]]
        self._send_daubs()

    def connect(self) -> None:
        connection = socket.socket()
        if not self.network_up or connection.connect_ex((LOOPBACK, self.port)):
            connection.close()
            self._try_again()
            return
        address = f"/ws/hall/?screen=device-{self.pairing['device_id']}"
        self._note(f"SOCKET {address}")
        super().__init__(connection)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(ConnectionError):
            connection.sendall(upgrade(self.port, address))
        connection.setblocking(False)
        self._open = self._shaking_hands = True
        self._heard_at, self._behind_since = perf_counter(), 0.0
        self._crowd.connected[connection.fileno()] = self
        self._crowd.epoll.register(connection, select.EPOLLIN)

    def _close(self) -> None:
        if self._open:
            del self._crowd.connected[self.connection.fileno()]
            self.connection.close()
        self._open = self.online = self.known = False

    def drop(self, *, retry: bool = True) -> None:
        self._close()
        if retry:
            self._try_again()

    def _try_again(self) -> None:
        wait = RECONNECT_MS[min(self._failures, len(RECONNECT_MS) - 1)] / 1000
        self._failures += 1
        self._crowd.later(wait * (1 + self._crowd.dice.random() / 2), self.connect)

    def _watch(self) -> None:
        """Give up on a silent socket, or on a snapshot that a heartbeat promised."""
        if self._open:  # This thread may have been busy with other devices' requests.
            with suppress(BlockingIOError):
                self.attend()
        now = perf_counter()
        silent = now - self._heard_at > SILENCE_MS / 1000
        behind = self._behind_since and now - self._behind_since > CATCH_UP_MS / 1000
        if self._open and (silent or behind):
            self.timeouts += 1
            self.drop()
        self._crowd.later(0.5 + self._crowd.dice.random(), self._watch)

    def attend(self) -> None:
        if not (self._shake_hands() if self._shaking_hands else self.read()):
            self.drop()

    def _shake_hands(self) -> bool:
        with suppress(ConnectionError):
            head, ending, _ = self.connection.recv(1024, socket.MSG_PEEK).partition(b"\r\n\r\n")
            self.connection.recv(len(head + ending))
            self._shaking_hands = False
            return head.startswith(b"HTTP/1.1 101")
        return False

    def _say(self, message: Json) -> None:
        self._note(message)
        text = json.dumps(message, separators=(",", ":")).encode()
        size = [0x80 | len(text)] if len(text) < 126 else [0x80 | 126, *len(text).to_bytes(2)]
        with suppress(ConnectionError):
            self.connection.send(bytes([0x80 | TEXT, *size, 0, 0, 0, 0]) + text)

    def take(self, payload: bytes) -> None:
        message, self._heard_at = _parsed(payload), perf_counter()
        if message["type"] == "resumed":
            self.known = message["changed"] is not None
            if message["changed"] != self.own["changed"]:
                self._fetch_own()
            self._send_daubs()
        elif self.online and message["version"] <= self.hall["version"]:
            return
        elif message["type"] == "snapshot":
            self.snapshot, self._failures, self._behind_since = payload, 0, 0.0
            self._take_snapshot(message)
        else:
            self._behind_since = self._behind_since or self._heard_at

    def _take_snapshot(self, hall: Json) -> None:
        last, own, self.hall = self.hall, self.own, hall
        if last and not self.online:
            self._in_doubt |= {(last["game"] or {}).get("id", 0)}
            self._in_doubt |= {(last["precall"] or {}).get("game_id", 0)}
        heard = max(last.get("version", 0), own["version"])
        if not self.online or hall["version"] - heard >= CHANGES_TOLD:
            self._say({"type": "resume", "token": self.pairing["token"]})
        self.online = True
        me = own["account"]["id"]
        named = any(each == me and at > heard for each, at in hall["changed_accounts"])
        if named or (last and last["session"]["id"] != hall["session"]["id"]):
            self._fetch_own()
        game = self._game_in_play()
        shown = game or hall["next_game"]
        whole = game and len(game["ways"]) == game["way_count"]
        if shown and not (whole or self._bare or shown["id"] in self._patterns):
            self._patterns.add(shown["id"])
            self._get(f"/api/v1/games/{shown['id']}/patterns/")
        if self.on_ball and game and game["calls"] != (last.get("game") or {}).get("calls"):
            self.on_ball(self)

    def _game_in_play(self) -> Json | None:
        game: Json | None = self.hall["game"]
        return game if game and game["status"] in ("playing", "precall", "suspended") else None

    def press_daub(self) -> None:
        game = self._game_in_play()
        if game and game["id"] in self.own["games"]:
            self.daubs[game["id"]] = game["calls"]
            self._send_daubs()

    def _send_daubs(self) -> None:
        for game_id, calls in self.daubs.items() if self.known else ():
            if game_id in self._in_doubt or self.own["games"][game_id] != calls:
                self._say({"type": "daub", "game_id": game_id, "calls": calls})
                self.own["games"][game_id] = calls
                self._in_doubt.discard(game_id)
                self.presses += 1
