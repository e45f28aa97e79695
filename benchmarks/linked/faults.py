"""This module kills servers and breaks lines, at random moments of the staff's work."""

from collections import Counter
from random import Random
from threading import Lock, Timer

from benchmarks.linked.halls import Link, LinkedHall

# Faults go by the work done, not by the clock, so that a slow machine has no more of them.
WRITES_BETWEEN = (1, 20)
# That is long enough to fall in the request, its commit, or what the other halls then do.
WITHIN_SECONDS = 0.08
# A line that is dropped for longer than five seconds has to be noticed by its silence.
DROP_SECONDS = (0.2, 0.5, 1.0, 7.0)


class Faults:
    def __init__(self, link: Link, dice: Random) -> None:
        self._link, self._dice = link, dice
        self.done: Counter[str] = Counter()
        self._lock = Lock()
        self._timers: list[Timer] = []
        self._writes_left = dice.randint(*WRITES_BETWEEN)

    def __enter__(self) -> None:
        for hall in self._link.halls.values():
            hall.before_a_write = self._count

    def __exit__(self, *_error: object) -> None:
        for hall in self._link.halls.values():
            hall.before_a_write = lambda _hall: None
        while self._timers:
            self._timers.pop().join()

    def _count(self, asked: LinkedHall) -> None:
        with self._lock:
            self._writes_left -= 1
            if self._writes_left == 0:
                self._writes_left = self._dice.randint(*WRITES_BETWEEN)
                timer = Timer(self._dice.uniform(0, WITHIN_SECONDS), self._strike, [asked])
                self._timers.append(timer)
                timer.start()

    def _strike(self, asked: LinkedHall) -> None:
        with self._lock:
            dice, host = self._dice, self._link.host
            other = dice.choice(self._link.members)
            member = other if asked is host else asked
            kind = dice.choices(("host", "member", "both", "cut", "drop"), (2, 3, 2, 3, 2))[0]
            if kind in ("host", "both"):
                self.done["host_kills"] += host.kill()
            if kind in ("member", "both"):
                self.done["member_kills"] += member.kill()
            if kind == "cut":
                self.done["cuts"] += member.line.cut()
            if kind == "drop":
                self.done["drops"] += member.line.drop(dice.choice(DROP_SECONDS))
