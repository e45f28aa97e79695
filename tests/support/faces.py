"""The rulebook's faces, and balls that complete one of them on a chosen call."""

import csv
from collections import Counter
from pathlib import Path
from random import Random

RULEBOOK = Path(__file__).parent.parent / "rulebook"
BALLS = range(1, 76)


def _read(file):
    rows = list(csv.reader((RULEBOOK / file).read_text().splitlines()))[1:]
    return {
        int(number): [{int(n) for n in cell.split("/") if n != "FREE"} for cell in cells]
        for number, *cells in rows
    }


FACES = _read("faces.csv") | _read("dual_faces.csv")


def balls_in(text):
    """From a list such as "B1 16 31-34"."""
    balls = []
    for word in text.replace(",", " ").split():
        first, _, last = (end.lstrip("BINGO") for end in word.partition("-"))
        balls += range(int(first), int(last or first) + 1)
    return balls


def lacking(face, way, called):
    """The squares of a way that are not covered, each as the numbers that would cover it."""
    squares = enumerate(FACES[face])
    return [held for square, held in squares if way >> square & 1 and held and not held & called]


def covers(face, ways, called):
    return any(not lacking(face, way, called) for way in ways)


def idle_ball(ways, called):
    """The lowest of the uncalled balls that complete the fewest faces."""
    waiting = Counter()
    for face in FACES:
        needs = [lacking(face, way, called) for way in ways]
        if all(needs):
            waiting.update({ball for need in needs if len(need) == 1 for ball in need[0]})
    return min((ball for ball in BALLS if ball not in called), key=lambda ball: waiting[ball])


def balls_to_complete(face, ways, calls, on_call, avoid=()):
    """No ball in `avoid` comes just before the last, where it would make that a lucky number."""
    called, room = set(calls), on_call - len(calls)
    assert not covers(face, ways, called), f"Face {face} is already complete."
    numbers = set().union(*FACES[face])
    rng = Random(0)
    nearest = sorted(ways, key=lambda way: len(lacking(face, way, called)))
    for way in nearest * 20:
        *needed, last = squares = lacking(face, way, called)
        chosen = [min(held) for held in needed]
        spare = [ball for ball in BALLS if ball not in called | set(chosen) | last]
        rng.shuffle(spare)
        for ball in sorted(spare, key=lambda ball: (ball in numbers, ball in avoid)):
            if len(chosen) < room - 1 and not covers(face, ways, {*called, *chosen, ball}):
                chosen.append(ball)
        if len(squares) <= room == len(chosen) + 1 and not covers(face, ways, {*called, *chosen}):
            return [*sorted(chosen, key=lambda ball: ball not in avoid), min(last)]
    raise AssertionError(f"No balls complete face {face} on call {on_call}.")
