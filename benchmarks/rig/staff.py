"""These staff work over HTTP, signed in as their browsers are."""

import json
import uuid
from collections.abc import Iterator
from datetime import date, timedelta
from http.client import HTTPConnection
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.rig.bench import LOOPBACK, Fault, Hall

TILLS = 8
HOUSE = 170  # The sales of an ordinary session, made before anything is measured.
# These stay on sale, because the caller never reaches their last games.
BASKET = {
    "6-on-regular-book": 8_00,
    "super-jackpot": 2_00,
    "players-progressive": 2_00,
    "bonanza": 50,
    "jackpot": 1_00,
}
# This is 36 faces in each of 13 games.
FULL_HAND: dict[str, Any] = {
    "items": {
        "6-on-regular-book": 6,
        "mini-book": 12,
        "club-special": 12,
        "lightning": 12,
        "treasure-chest-special": 12,
        "share-the-wealth": 12,
    },
    "total_cents": 138_00,
}
NEVER_PLAYED = ("Super Jackpot", "Player's Progressive", "Bonanza", "Page 6", "Double Action")
SAME_PRICES = ("evening", "matinee", "late-night")
SECOND_PERSON = {"username": "bench-paymaster", "pin": "4826"}
CSRF = "b" * 32


class Refused(Fault):
    def __init__(self, username: str, status: int, content: bytes) -> None:
        super().__init__(f"{username} was answered {status}: {content[:500]!r}")
        self.code = json.loads(content)["error"]["code"] if content.startswith(b'{"error"') else ""


class Station:
    """This is one person's connection. Each write has an Idempotency-Key, as a screen's does."""

    def __init__(self, hall: Hall, username: str, port: int) -> None:
        self.hall, self.username = hall, username
        self.connect(port)

    def connect(self, port: int) -> None:
        self._connection = HTTPConnection(LOOPBACK, port, timeout=300)
        self.hall.bench.callback(self._connection.close)

    def send(self, method: str, address: str, body: Any = None, key: str = "") -> None:
        headers = {
            "Cookie": f"sessionid={self.hall.facts['cookies'][self.username]}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/json",
            "Idempotency-Key": key or uuid.uuid4().hex,
        }
        content = None if body is None else json.dumps(body).encode()
        self._connection.request(method, f"/api/v1/{address}", content, headers)

    def answer(self) -> bytes:
        response = self._connection.getresponse()
        content, self.headers = response.read(), response.headers
        if response.status >= 300:
            raise Refused(self.username, response.status, content)
        return content

    def rest(self) -> None:
        """Disconnect before a wait in which the server would hang up. A request reconnects."""
        self._connection.close()

    def ask(self, method: str, address: str, body: Any = None) -> Any:
        self.send(method, address, body)
        return json.loads(self.answer() or "null")

    def get(self, address: str) -> Any:
        return self.ask("GET", address)

    def post(self, address: str, **body: Any) -> Any:
        return self.ask("POST", address, body)

    def timed(self, method: str, address: str, body: Any = None) -> float:
        began = perf_counter()
        self.send(method, address, body)
        self.answer()
        return perf_counter() - began


def basket(lines: int = len(BASKET)) -> dict[str, Any]:
    prices = dict(list(BASKET.items())[:lines])
    return {"items": dict.fromkeys(prices, 1), "total_cents": sum(prices.values())}


def tills(hall: Hall, port: int) -> list[Station]:
    return [Station(hall, f"till-{number}", port) for number in range(TILLS)]


class Caller:
    """This caller opens a session and works through its games, and then opens another."""

    def __init__(self, station: Station) -> None:
        self.station = station
        self.dice = Random(1)
        self.game: dict[str, Any] = {}
        self._sessions_to_open = (
            (kind, date.fromisoformat(station.hall.facts["today"]) + timedelta(days=ahead))
            for ahead in range(7)
            for kind in SAME_PRICES
        )
        self._to_play: Iterator[int] = iter(())
        self._open_session()

    def _open_session(self) -> None:
        kind, day = next(self._sessions_to_open)
        opened = self.station.post("sessions/", session_type=kind, business_date=str(day))
        self.session_id: int = opened["id"]
        self.session = f"sessions/{opened['id']}/"
        self.station.post(self.session + "indicator/", pot="loonie", ball=75)
        games = self.station.get(self.session + "games/")
        self._to_play = (game["id"] for game in games if game["name"] not in NEVER_PLAYED)

    @property
    def sales(self) -> str:
        return self.session + "sales/"

    def at(self, address: str) -> str:
        return f"games/{self.game['id']}/{address}"

    def fill_house(self, till: Station) -> None:
        for _ in range(till.hall.bench.size(HOUSE, 5)):
            till.post(self.sales, **basket())

    def play_only(self, game_ids: list[int]) -> None:
        self._to_play = iter([each for each in self._to_play if each in game_ids])

    def give_up(self) -> None:
        self.station.post(self.at("abandon/"), reason="Nobody had a bingo.")
        self.game = {}

    def start_game(self) -> None:
        while (game_id := next(self._to_play, None)) is None:
            self._open_session()
        self.game = self.station.post(f"games/{game_id}/start/")

    def call_of(self, ball: int) -> dict[str, int]:
        return {"ball": ball, "call_number": len(self.game["calls"]) + 1}

    def next_call(self) -> dict[str, int]:
        """Do whatever must come before another ball, and return the call to send.

        Nobody wins, so each game is given up after its last ball.
        """
        if self.game and len(self.game["calls"]) == 75:
            self.give_up()
        if not self.game:
            self.start_game()
        if self.game["step"] == "ask":
            self.game = self.station.post(self.at("asks/"))
        left = [ball for ball in range(1, 76) if ball not in self.game["calls"]]
        return self.call_of(self.dice.choice(left))
