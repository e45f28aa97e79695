"""These tills, caller and paymaster keep working while the server is killed under them."""

import json
import uuid
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count, cycle
from threading import Condition
from time import monotonic, sleep
from typing import Any

from benchmarks.rig.bench import Hall
from benchmarks.rig.staff import Caller, Station, basket


class Over(Exception):
    """The shift has ended."""


@dataclass(frozen=True)
class Write:
    address: str
    body: Any
    answer: Any = None
    at: float = field(default_factory=monotonic)

    @property
    def kind(self) -> str:
        return self.address.split("/")[-2]


class Power:
    """This tracks each start of the server. Staff wait here while the server is down."""

    def __init__(self) -> None:
        self.over = False
        self.acknowledged: list[Write] = []
        self.retried: list[Write] = []
        self._changed = Condition()
        self._life = self._port = 0
        self._paused = False
        self.resting = 0

    def pause(self, paused: bool) -> None:
        """Staff finish the request in hand, and wait before the next."""
        with self._changed:
            self._paused = paused
            self._changed.notify_all()

    def rest_if_paused(self) -> bool:
        with self._changed:
            paused = self._paused
            self.resting += 1
            self._changed.wait_for(lambda: self.over or not self._paused)
            self.resting -= 1
            return paused

    def comes_on(self, port: int) -> None:
        with self._changed:
            self._life, self._port = self._life + 1, port
            self._changed.notify_all()

    def gone_for_good(self) -> None:
        self.over = True
        self.comes_on(0)

    def next_after(self, life: int) -> tuple[int, int]:
        with self._changed:
            self._changed.wait_for(lambda: self._life > life)
            if not self._port:
                raise Over
            return self._life, self._port


class RetryingStation(Station):
    """This station sends each request again, under the same key, until it is answered."""

    def __init__(self, hall: Hall, username: str, power: Power) -> None:
        self._power = power
        self._life, port = power.next_after(0)
        self.unanswered: Write | None = None
        super().__init__(hall, username, port)

    def ask(self, method: str, address: str, body: Any = None) -> Any:
        if self._power.rest_if_paused():
            self.rest()
        if self._power.over:
            raise Over
        key = uuid.uuid4().hex
        self.unanswered = Write(address, body) if method == "POST" else None
        while True:
            try:
                self.send(method, address, body, key)
                answer = json.loads(self.answer())
                break
            except (OSError, HTTPException):
                self.rest()
                self._power.retried += [self.unanswered] if self.unanswered else []
                self._life, port = self._power.next_after(self._life)
                self.connect(port)
        if self.unanswered:
            self._power.acknowledged.append(Write(address, body, answer))
        self.unanswered = None
        return answer


def sell(till: Station, caller: Caller) -> None:
    """Keep selling. Each sale has a card reference of its own, by which it is found afterwards."""
    for number in count():
        till.post(
            caller.sales, **basket(), card_cents=5_00, card_reference=f"{till.username}/{number}"
        )
        sleep(caller.dice.uniform(0, 0.3))


def pay(paymaster: Station) -> None:
    while True:
        for prize in paymaster.get("prizes/?status=owed"):
            if not prize["holds"]:
                paymaster.post(f"prizes/{prize['number']}/pay/")
        sleep(0.05)


def call(caller: Caller) -> None:
    """Keep calling the balls that win, so that parts close and prizes are paid often."""
    for number, squares in cycle(caller.station.hall.facts["faces"]):
        if caller.game.get("status") != "playing":
            caller.start_game()
        _complete(caller, squares)
        caller.station.post(caller.at("claims/"), card={"face_number": number})
        caller.game = caller.station.get(caller.at(""))
        while caller.game["step"] == "ask":
            caller.game = caller.station.post(caller.at("asks/"))
        caller.game = caller.station.post(caller.at("close-part/"))["game"]


def _complete(caller: Caller, squares: list[list[int]]) -> None:
    parts = caller.station.get(caller.at("patterns/"))
    [way, *_] = next(part["ways"] for part in parts if part["id"] == caller.game["part_id"])
    for ball in (square[0] for place, square in enumerate(squares) if square and way >> place & 1):
        if caller.game["step"] == "ask":
            caller.game = caller.station.post(caller.at("asks/"))
        if ball not in caller.game["calls"]:
            caller.game = caller.station.post(caller.at("balls/"), **caller.call_of(ball))
