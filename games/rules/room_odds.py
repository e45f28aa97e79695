"""This module gives the chance that some face in the room has a pattern.

Faces are not independent: a draw that starves one column holds them all back. But once it is
known how many balls each column has had, random faces are. So the chance of no winner is averaged
over every way that the calls can fall among the five columns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from math import comb, expm1, log1p
from typing import NamedTuple

from games.rules.odds import BALLS, chance_within
from games.rules.patterns import CENTRE_BIT
from games.rules.record import Calling

COLUMN = 15
COLUMN_MASKS = [sum(1 << (row * 5 + column) for row in range(5)) for column in range(5)]
MOST_UNIONS = 20_000
FACES_EACH = 6  # What one player is taken to hold, where a part needs several faces.
ROUNDING = 1e-9

Terms = dict[tuple[int, ...], float]


@cache
def _covers(squares: int, called: int, each: int) -> float:
    """Return the chance that `called` balls of a column cover this many given squares of it."""
    ways = sum(
        (-1) ** missed * comb(squares, missed) * comb(COLUMN - each * missed, called)
        for missed in range(squares + 1)
    )
    return float(ways / comb(COLUMN, called))


@lru_cache(maxsize=32)
def _terms(ways: tuple[int, ...]) -> Terms:
    """Return the terms of inclusion and exclusion over the ways, by squares in each column.

    It returns none if there would be too many to work through.
    """
    unions: Counter[int] = Counter()
    for way in (way & ~CENTRE_BIT for way in ways):
        for union, sign in list(unions.items()):
            unions[union | way] -= sign
        unions[way] += 1
        unions = Counter({union: sign for union, sign in unions.items() if sign})
        if len(unions) > MOST_UNIONS:
            return {}
    terms: Terms = defaultdict(float)
    for union, sign in unions.items():
        terms[tuple((union & column).bit_count() for column in COLUMN_MASKS)] += sign
    return terms


class Start(NamedTuple):
    """This is how the columns stand once a game's free numbers are known."""

    covered: tuple[int, ...] = (0,) * 5
    to_come: tuple[int, ...] = (COLUMN,) * 5
    calls_made: int = 0

    def calls_left(self, calls: int) -> int:
        return min(calls - self.calls_made, sum(self.to_come))


def _in_columns(balls: Iterable[int]) -> tuple[int, ...]:
    columns = Counter((ball - 1) // COLUMN for ball in balls)
    return tuple(columns[column] for column in range(5))


@lru_cache(maxsize=1024)
def _starts(calling: Calling, calls: int) -> dict[Start, float]:
    """Map each way that a game can start to its chance.

    Wilds that are calls are taken as ordinary ones, and the others as coming with the first call.
    """
    has_wilds = calling.wilds_free and calling.wild_ball and calling.wild_ball <= calls
    calling = replace(calling, wild_ball=1 if has_wilds else None)
    decides = calls and (has_wilds or (calling.freed and calling.freed.decided_on))
    firsts = [(ball,) for ball in calling.to_come(())] if decides else [()]
    starts = Counter(
        Start(
            _in_columns(calling.record(first).covered),
            _in_columns(calling.to_come(first)),
            len(first),
        )
        for first in firsts
    )
    return {start: count / len(firsts) for start, count in starts.items()}


def _falls(
    terms: Terms, columns: list[tuple[int, int]], calls: int, each: int
) -> Iterator[tuple[float, int]]:
    """Yield one face's chance, and a count of draws, for each split of calls among columns.

    A column is given as how many of its numbers are covered, and how many can still be called.
    """
    (covered, balls), *others = columns
    if not others:
        chance = sum(v * _covers(k[0], covered + calls, each) for k, v in terms.items())
        yield chance, comb(balls, calls)
        return
    elsewhere = sum(to_come for _, to_come in others)
    for called in range(max(0, calls - elsewhere), min(calls, balls) + 1):
        rest: Terms = defaultdict(float)
        for squares, value in terms.items():
            if covers := _covers(squares[0], covered + called, each):
                rest[squares[1:]] += value * covers
        if rest:
            for chance, draws in _falls(rest, others, calls - called, each):
                yield chance, draws * comb(balls, called)


def _as_if_evenly(ways: tuple[int, ...], calls: int, dual: bool, start: Start) -> float:
    """Return one face's chance as if the covered numbers were spread evenly over those in use."""
    covered = sum(start.covered) + start.calls_left(calls)
    in_use = sum(start.covered) + sum(start.to_come)
    return float(chance_within(ways, round(covered * BALLS / in_use), dual=dual))


@lru_cache(maxsize=256)
def _spread(ways: tuple[int, ...], calls: int, dual: bool, start: Start) -> dict[float, float]:
    """Map each chance that one face can have, to five figures, to the share of such draws."""
    if not _terms(ways):
        return {_as_if_evenly(ways, calls, dual, start): 1.0}
    spread: defaultdict[float, float] = defaultdict(float)
    left, columns = start.calls_left(calls), list(zip(start.covered, start.to_come, strict=True))
    all_draws = comb(sum(start.to_come), left)
    for chance, draws in _falls(_terms(ways), columns, left, 2 if dual else 1):
        spread[float(f"{chance:.5g}")] += draws / all_draws
    return spread


@lru_cache(maxsize=256)
def _by_calls(ways: tuple[int, ...], dual: bool, start: Start) -> list[float]:
    """Return one face's chance after each number of further calls."""
    draws = [0.0] * (sum(start.to_come) + 1)
    for squares, sign in _terms(ways).items():
        so_far = [sign]  # The draws of so many calls that cover these squares, column by column.
        for needed, covered, balls in zip(squares, start.covered, start.to_come, strict=True):
            longer = [0.0] * (len(so_far) + balls)
            for called in range(balls + 1):
                here = comb(balls, called) * _covers(needed, covered + called, 2 if dual else 1)
                for before, count in enumerate(so_far):
                    longer[before + called] += count * here
            so_far = longer
        draws = [total + count for total, count in zip(draws, so_far, strict=True)]
    return [count / comb(len(draws) - 1, calls) for calls, count in enumerate(draws)]


def chance_of_one_face(ways: tuple[int, ...], calls: int, dual: bool, calling: Calling) -> float:
    """Return one face's chance in a game that has free numbers or unused columns."""
    chance = sum(
        share * _by_calls(ways, dual, start)[start.calls_left(calls)]
        if _terms(ways)
        else share * _as_if_evenly(ways, calls, dual, start)
        for start, share in _starts(calling, calls).items()
    )
    return 1.0 if chance > 1 - ROUNDING else max(chance, 0.0)


def allows_for_the_draw(ways: tuple[int, ...]) -> bool:
    """Return False if a pattern has so many ways that its faces are taken as independent."""
    return bool(_terms(ways))


@lru_cache(maxsize=4096)
def chance_of_a_winner(
    ways: tuple[int, ...],
    calls: int,
    faces: int,
    dual: bool = False,
    calling: Calling | None = None,
    faces_needed: int = 1,
) -> float:
    if faces < 1:
        return 0.0
    shares = (
        likelihood * share * _someone_has(chance, faces, faces_needed)
        for start, likelihood in _starts(calling or Calling(), calls).items()
        for chance, share in _spread(ways, calls, dual, start).items()
    )
    return min(max(sum(shares), 0.0), 1.0)


def _someone_has(chance: float, faces: int, needed: int) -> float:
    """Return the chance that some player has the pattern on enough faces."""
    tries = float(faces)
    if needed > 1:
        tries = faces / FACES_EACH
        chance = sum(
            comb(FACES_EACH, won) * chance**won * (1 - chance) ** (FACES_EACH - won)
            for won in range(needed, FACES_EACH + 1)
        )
    return 1.0 if chance >= 1 else -expm1(tries * log1p(-chance))


def even_chance_call(ways: tuple[int, ...], faces: int) -> int:
    """Return the first call by which a bingo in the room is at least as likely as not."""
    # Independent faces would win soonest, and are quick to work out, so the search starts there.
    soonest = next(
        calls
        for calls in range(1, BALLS + 1)
        if float(1 - chance_within(ways, calls)) ** faces <= 0.5
    )
    return next(
        calls
        for calls in range(soonest, BALLS + 1)
        if chance_of_a_winner(ways, calls, faces) >= 0.5
    )
