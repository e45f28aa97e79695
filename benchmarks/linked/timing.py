"""This module times balls to the host's own monitor, and to the last hall's."""

from collections.abc import Iterable
from random import Random
from time import perf_counter

from benchmarks.linked.halls import Link, LinkedHall
from benchmarks.linked.playing import Game
from benchmarks.linked.scripts import BALLS, HOST, Script
from benchmarks.rig.bench import Fault
from benchmarks.rig.pushing import sign_of
from benchmarks.rig.screens import Room, Screen
from benchmarks.rig.staff import Station

# A caller leaves several seconds. This is enough for every hall to have come to rest.
GAP_SECONDS = (0.4, 0.6)
WARM_UP = 5


class TimedGame(Game):
    """Each hall has one monitor in this game, and nothing else happens until its first bingo."""

    def __init__(self, link: Link, script: Script, dice: Random) -> None:
        super().__init__(link, script)
        self._dice, self._room = dice, Room(link.bench)
        self._monitors: list[Screen] = []
        self._console = Station(link.host, "caller", link.host.port)
        self._plain_games = (
            game["id"]
            for game in link.host.get(f"{self.listed[HOST]['session']}games/")[link.games :]
        )
        self.local: list[float] = []
        self.last_hall: list[float] = []
        self.unlinked: list[float] = []

    def call_ball(self) -> None:
        self.tend_until("every hall to answer the last ball", self._all_are_playing)
        ball, self.called = self.script.balls[self.called], self.called + 1
        if self.called == 1:
            self._take_seats(self.link.halls.values())
        local, last_hall = self._time(self.at(self.link.host), ball, self.called)
        if self.called > WARM_UP:
            self.local.append(local)
            self.last_hall.append(last_hall)

    def _all_are_playing(self) -> bool:
        self._room.idle(0.1)
        return all(hall["doing"] == "playing" for hall in self.state(self.link.host)["halls"])

    def time_an_unlinked_game(self, balls: int) -> None:
        host, game = self.link.host, f"games/{next(self._plain_games)}/"
        host.post(f"{game}start/")
        self._take_seats([host])
        for call, ball in enumerate(self._dice.sample(BALLS, WARM_UP + balls), start=1):
            local, _ = self._time(game, ball, call)
            self.unlinked += [local] * (call > WARM_UP)
        host.post(f"{game}abandon/", reason="Nobody had a bingo.")

    def _take_seats(self, halls: Iterable[LinkedHall]) -> None:
        """Connect afresh, because a server hangs up on whatever has been silent for a while."""
        self._console.rest()
        self._monitors = [self._room.seat(hall.port, 1)[0] for hall in halls]

    def _time(self, game: str, ball: int, call: int) -> tuple[float, float]:
        room, monitors, sign = self._room, self._monitors, sign_of(ball)
        room.idle(self._dice.uniform(*GAP_SECONDS))
        began = perf_counter()
        self._console.send("POST", f"{game}balls/", {"ball": ball, "call_number": call})
        missed = room.wait(monitors[:1], sign)
        local = perf_counter() - began
        missed += room.wait([each for each in monitors if sign not in each.snapshot], sign)
        last_hall = perf_counter() - began
        self._console.answer()
        if missed:
            raise Fault(f"Call {call} did not reach {missed} of the monitors.")
        return local, last_hall
