"""These rules turn the balls drawn into a game's record, with wilds and corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

BALLS = range(1, 76)


def label(ball: int) -> str:
    """Name a ball with a hyphen, because I25 would be read as 125, and O61 as 061."""
    return f"{'BINGO'[(ball - 1) // 15]}-{ball}"


@dataclass(frozen=True)
class Record:
    calls: tuple[int, ...]
    wilds: tuple[int, ...]  # Called with the wild ball, without being drawn.
    dead: tuple[int, ...]  # Drawn after they had been called wild.


def build_record(drawn: Sequence[int], wild_ball: int | None) -> Record:
    """Return the calls that these drawn balls make, with any wild numbers added.

    `wild_ball` is a place in the draw: it is 3 in a game marked "3rd ball wild".
    """
    if wild_ball is None or len(drawn) < wild_ball:
        return Record(tuple(drawn), (), ())
    before, after = drawn[:wild_ball], drawn[wild_ball:]
    wilds = tuple(ball for ball in BALLS if ball % 10 == before[-1] % 10 and ball not in before)
    live = [ball for ball in after if ball not in wilds]
    return Record((*before, *wilds, *live), wilds, tuple(ball for ball in after if ball in wilds))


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
