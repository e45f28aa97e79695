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


def completed_by(ways, called, faces=FACES):
    """How many of these faces each ball would complete."""
    waiting = Counter()
    for face in faces:
        wants = [lacking(face, way, called) for way in ways]
        if all(wants):
            waiting.update({ball for need in wants if len(need) == 1 for ball in need[0]})
    return waiting


def idle_ball(ways, called, to_come=BALLS):
    """The lowest of the balls to come that complete the fewest faces."""
    waiting = completed_by(ways, called)
    return min((ball for ball in to_come if ball not in called), key=lambda ball: waiting[ball])


def needs(face, ways, called, to_come):
    """What each way lacks, the nearest first, if the balls to come can make it."""
    wants = ([held & set(to_come) for held in lacking(face, way, called)] for way in ways)
    return sorted((squares for squares in wants if all(squares)), key=len)


def balls_wanted(face, ways, game, soonest):
    """The fewest balls that complete the face in this game, with those in `soonest` first."""
    nearest, *_ = *needs(face, ways, {*game["calls"], *game["free"]}, game["to_come"]), []
    return sorted(map(min, nearest), key=lambda ball: ball not in soonest)


def completing_ball(face, ways, game, soonest):
    """The ball that completed the face, or that will once `balls_wanted` are called."""
    called = set(game["free"])
    for ball in (*game["calls"], *balls_wanted(face, ways, game, soonest)) if soonest else ():
        called.add(ball)
        if covers(face, ways, called):
            return ball
    return None


def _fill(chosen, spare, room, ways, called, faces):
    """Add spare balls until there are `room` of them, completing none of these faces."""
    waiting = completed_by(ways, {*called, *chosen}, faces)
    for ball in spare:
        if len(chosen) < room and ball not in chosen and not waiting[ball]:
            chosen.append(ball)
            waiting = completed_by(ways, {*called, *chosen}, faces)


def balls_to_complete(face, ways, calls, on_call, avoid=(), free=(), to_come=BALLS, rivals=()):
    """No ball in `avoid` comes just before the last, where it would make that a lucky number.

    Nor is one the last, if that can be helped, since it may be a hot ball.

    The spare balls bring the faces in `rivals` near, in that order, but complete them only if they
    must. So any of those can be made to complete on a later call.
    """
    called, room = {*calls, *free}, on_call - len(calls)
    if covers(face, ways, called):
        assert on_call == len(calls) == 0, f"Face {face} is already complete."
        return []
    numbers, *theirs = (set().union(*FACES[each]) for each in (face, *rivals))
    rng = Random(0)
    for squares in needs(face, ways, called, to_come) * 20:
        if len(squares) > room:
            continue
        *needed, last = sorted(squares, key=lambda held: min(held) not in avoid)
        chosen = [min(held) for held in needed]
        spare = [ball for ball in to_come if ball not in called | set(chosen) | last]
        rng.shuffle(spare)
        spare.sort(
            key=lambda ball: (ball in numbers, ball in avoid, [ball not in t for t in theirs])
        )
        for kept_short in ((face, *rivals), (face,)):
            _fill(chosen, spare, room - 1, ways, called, kept_short)
        if room == len(chosen) + 1 and not covers(face, ways, {*called, *chosen}):
            return [*sorted(chosen, key=lambda ball: ball not in avoid), min(last)]
    raise AssertionError(f"No balls complete face {face} on call {on_call}.")
