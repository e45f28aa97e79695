"""These rules turn the balls drawn into a game's record, with free numbers and corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.words import listed
from games.rules.faces import LETTERS
from games.rules.free_numbers import FREE_NUMBERS, FreeNumbers, ending_in

BALLS = range(1, 76)


def label(ball: int) -> str:
    """Name a ball with a hyphen, because I25 would be read as 125, and O61 as 061."""
    return f"{'BINGO'[(ball - 1) // 15]}-{ball}"


@dataclass(frozen=True)
class Record:
    calls: tuple[int, ...]
    wilds: tuple[int, ...] = ()  # Called with the wild ball, without being drawn.
    dead: tuple[int, ...] = ()  # Drawn, but no call: wild already, free, or in an unused column.
    free: tuple[int, ...] = ()  # Covered without being called, in ascending order.

    @property
    def covered(self) -> set[int]:
        return {*self.calls, *self.free}


@dataclass(frozen=True)
class Calling:
    """This says how one game is called: which balls count, and which numbers come without one."""

    wild_ball: int | None = None  # The call that is wild: 3 in a game marked "3rd ball wild".
    wilds_free: bool = False  # Its wilds are covered with that call, and are no calls themselves.
    free_numbers: str | None = None
    letters: str = LETTERS
    day: int = 1  # Of the month.

    @property
    def freed(self) -> FreeNumbers | None:
        return FREE_NUMBERS[self.free_numbers](self.day) if self.free_numbers else None

    @property
    def is_plain(self) -> bool:
        """Tell whether every number is covered by a call, and all 75 can be called."""
        wilds_free = self.wilds_free and self.wild_ball
        return self.letters == LETTERS and not (self.free_numbers or wilds_free)

    def uses(self, ball: int) -> bool:
        return LETTERS[(ball - 1) // 15] in self.letters

    def _wilds(self, calls: Sequence[int]) -> list[int]:
        """Return the numbers that the wild ball brought, if it has been called."""
        if self.wild_ball is None or len(calls) < self.wild_ball:
            return []
        covered = {*calls[: self.wild_ball], *(self.freed.numbers(calls) if self.freed else ())}
        alike = ending_in(calls[self.wild_ball - 1] % 10)
        return [ball for ball in alike if ball not in covered and self.uses(ball)]

    def free_by_call(self, calls: Sequence[int]) -> dict[int, int]:
        """Map each free number to the call that covered it. 0 is before the first ball."""
        freed = self.freed
        free = dict.fromkeys(freed.numbers(calls), freed.decided_on) if freed else {}
        if self.wilds_free and self.wild_ball:
            free |= dict.fromkeys(self._wilds(calls), self.wild_ball)
        return free

    def record(self, drawn: Sequence[int]) -> Record:
        """Return the calls that these drawn balls make, and what else they cover."""
        if self.is_plain and self.wild_ball is None:
            return Record(tuple(drawn))
        calls: list[int] = []
        wilds: list[int] = []
        dead = []
        free = self.free_by_call(calls)
        for ball in drawn:
            if ball in free or ball in wilds or not self.uses(ball):
                dead.append(ball)
                continue
            calls.append(ball)
            if len(calls) in (1, self.wild_ball):
                free = self.free_by_call(calls)
            if len(calls) == self.wild_ball and not self.wilds_free:
                wilds = self._wilds(calls)
                calls += wilds
        return Record(tuple(calls), tuple(wilds), tuple(dead), tuple(sorted(free)))

    def to_come(self, calls: Sequence[int]) -> list[int]:
        """Return the balls that would still be calls. The software draws only these."""
        covered = {*calls, *self.free_by_call(calls)}
        return [ball for ball in BALLS if ball not in covered and self.uses(ball)]

    def why_dead(self, ball: int, calls: Sequence[int]) -> str:
        """Say why a dead ball is no call, in words that follow its name."""
        if not self.uses(ball):
            return "is in a column that is not played"
        is_free = self.freed and ball in self.freed.numbers(calls)
        return "is a free number" if is_free else "was already called wild"

    def news(self, ball: int, record: Record) -> str:
        """Say why the ball last drawn is no call, or what it has made free. Most have no news."""
        calls = record.calls
        if ball in record.dead:
            return f"{label(ball)} {self.why_dead(ball, calls)}, so it is no call."
        if self.freed and self.freed.decided_on == len(calls):
            return f"{self.freed.words(calls)}: daub them all."
        if self.wilds_free and len(calls) == self.wild_ball and (wilds := self._wilds(calls)):
            return f"It is wild. Also daub {listed([str(each) for each in wilds])}."
        return ""

    def terms(self, calls: Sequence[int] | None = None) -> list[str]:
        """Word what is unusual: for any date, or as it stands tonight after these calls."""
        terms = []
        if freed := self.freed:
            terms.append(freed.title if calls is None else freed.words(calls))
        if self.letters != LETTERS:
            verb = "are" if self.letters[1:] else "is"
            terms.append(f"Only {listed(list(self.letters))} {verb} called")
        if self.wilds_free and self.wild_ball:
            terms.append("Wild numbers do not count as calls")
        return terms


@dataclass(frozen=True)
class Entry:
    """An entry is a line of the call log.

    `other` is the true ball in a replacement, or the ball that an insertion goes before.
    """

    action: str
    ball: int
    other: int | None = None
    after_close: bool = False  # A ball inserted where a part was closed falls after that close.


def correction_fault(drawn: Sequence[int], entry: Entry) -> str | None:
    """Say why this correction cannot be made, or return None if it can."""
    coming, present = (
        (entry.ball, entry.other) if entry.action == "insert" else (entry.other, entry.ball)
    )
    if entry.action == "replace" and coming is None:
        return "Say which ball it really was."
    if present is not None and present not in drawn:
        return f"{label(present)} has not been drawn in this game."
    if entry.action != "remove" and coming is not None and coming in drawn:
        return f"{label(coming)} has already been drawn in this game."
    return None


def replay(
    entries: Iterable[Entry], through_turn: int | None = None, closed_after: int | None = None
) -> list[int]:
    """Return the balls drawn, with every correction made.

    A turn is one ball entered. With `through_turn`, the run stops at the place that it had reached
    on that turn. If a part was closed there, `closed_after` is how many lines the log had by then:
    a ball that a later line inserts at that very place may fall after the close.
    """
    balls: list[int] = []
    turn, stop = 0, 0
    for line, entry in enumerate(entries):
        if entry.action == "call":
            turn += 1
            balls.append(entry.ball)
            if through_turn is None or turn <= through_turn:
                stop = len(balls)
        elif entry.action == "insert":
            place = len(balls) if entry.other is None else balls.index(entry.other)
            balls.insert(place, entry.ball)
            too_late = entry.after_close and closed_after is not None and line >= closed_after
            stop += place < stop or (place == stop and not too_late)
        elif entry.action == "remove":
            stop -= balls.index(entry.ball) < stop
            balls.remove(entry.ball)
        elif entry.other is not None:
            balls[balls.index(entry.ball)] = entry.other
    return balls[:stop]


def describe(entry: Entry) -> str:
    ball, other = label(entry.ball), entry.other and label(entry.other)
    return {
        "call": ball,
        "replace": f"{ball} was not drawn. The ball was {other}.",
        "insert": f"{ball} was drawn{f' before {other}' if other else ''}, but not called.",
        "remove": f"{ball} was not drawn.",
    }[entry.action]
