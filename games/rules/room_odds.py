"""This module gives the chance that some face in the room has a pattern.

Faces are not independent: a draw that starves one column holds them all back. But once it is
known how many balls each column has had, random faces are. So the chance of no winner is averaged
over every way that the calls can fall among the five columns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb, expm1, log1p

from games.rules.odds import BALLS, chance_within
from games.rules.patterns import CENTRE_BIT

COLUMN = 15
COLUMN_MASKS = [sum(1 << (row * 5 + column) for row in range(5)) for column in range(5)]
MOST_UNIONS = 20_000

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


def _falls(terms: Terms, columns: int, calls: int, each: int) -> Iterator[tuple[float, int]]:
    """Yield one face's chance, and a count of draws, for each split of calls among columns."""
    if columns == 1:
        yield sum(v * _covers(k[0], calls, each) for k, v in terms.items()), comb(COLUMN, calls)
        return
    for called in range(max(0, calls - COLUMN * (columns - 1)), min(calls, COLUMN) + 1):
        rest: Terms = defaultdict(float)
        for squares, value in terms.items():
            if covers := _covers(squares[0], called, each):
                rest[squares[1:]] += value * covers
        if rest:
            for chance, draws in _falls(rest, columns - 1, calls - called, each):
                yield chance, draws * comb(COLUMN, called)


@lru_cache(maxsize=256)
def _spread(ways: tuple[int, ...], calls: int, dual: bool) -> dict[float, float]:
    """Map each chance that one face can have, to five figures, to the share of such draws."""
    if not _terms(ways):
        return {float(chance_within(ways, calls, dual=dual)): 1.0}
    spread: defaultdict[float, float] = defaultdict(float)
    all_draws = comb(BALLS, calls)
    for chance, draws in _falls(_terms(ways), 5, calls, 2 if dual else 1):
        spread[float(f"{chance:.5g}")] += draws / all_draws
    return spread


def allows_for_the_draw(ways: tuple[int, ...]) -> bool:
    """Return False if a pattern has so many ways that its faces are taken as independent."""
    return bool(_terms(ways))


@lru_cache(maxsize=4096)
def chance_of_a_winner(ways: tuple[int, ...], calls: int, faces: int, dual: bool = False) -> float:
    if faces < 1:
        return 0.0
    shares = (
        share * (1.0 if chance >= 1 else -expm1(faces * log1p(-chance)))
        for chance, share in _spread(ways, calls, dual).items()
    )
    return min(max(sum(shares), 0.0), 1.0)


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
