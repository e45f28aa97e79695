"""These rules give the exact chance that one face covers a pattern.

Every square is as likely to be covered as any other, so it is enough to know how many sets of k
squares hold a way, and the chance that the calls cover exactly one given set of k.
"""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import comb

from games.rules.patterns import CENTRE_BIT, squares

BALLS = 75
_CHUNK_SQUARES = 14


def chance_within(ways: Sequence[int], calls: int, *, dual: bool = False) -> Fraction:
    """Return the chance that one face has the pattern after this many calls."""
    if not 0 <= calls <= BALLS:
        raise ValueError(f"The number of calls is from 0 to {BALLS}.")
    winning = _winning_sets(tuple(ways))
    used, each = len(winning) - 1, 2 if dual else 1
    draws = sum(sets * _draws_covering(k, used, each, calls) for k, sets in enumerate(winning))
    return Fraction(draws, comb(BALLS, calls))


def as_decimal(chance: Fraction) -> str:
    """Write a chance to twenty significant figures, never in exponent form."""
    return f"{Context(prec=20).divide(Decimal(chance.numerator), Decimal(chance.denominator)):f}"


def one_in(chance: Fraction) -> str:
    """Word a chance as a guide prints it: "1 in 212,085", "1 in 43.7", "certain" and so on."""
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    odds = 1 / chance
    if odds < 1.005:
        return "almost certain"
    if odds >= 100:
        return f"1 in {round(odds):,}"
    return f"1 in {float(odds):.{1 if odds >= 10 else 2}f}"


def _draws_covering(k: int, used: int, each: int, calls: int) -> int:
    """Count the sets of balls that cover k given squares and none of the pattern's others."""
    allowed = BALLS - each * (used - k)
    return sum(
        (-1) ** missed * comb(k, missed) * comb(allowed - each * missed, calls)
        for missed in range(k + 1)
    )


@lru_cache(maxsize=512)
def _winning_sets(ways: tuple[int, ...]) -> tuple[int, ...]:
    """Count, for each k, the sets of k of the pattern's squares that hold a way."""
    used = sorted({square for way in ways for square in squares(way & ~CENTRE_BIT)})
    if len(ways) == 1:
        return (0,) * len(used) + (1,)
    # Bit s of `wins` is set when the set of squares s wins. It takes at most 2 MB.
    table = bytearray(max(1, (1 << len(used)) // 8))
    for way in ways:
        index = sum(1 << place for place, square in enumerate(used) if way >> square & 1)
        table[index // 8] |= 1 << index % 8
    wins = int.from_bytes(table, "little")
    for place in range(len(used)):
        # A set that wins without this square also wins with it.
        wins |= (wins & _sets_without(place, len(used))) << (1 << place)
    return _count_by_size(wins, len(used))


def _sets_without(place: int, used: int) -> int:
    sets = (1 << (1 << place)) - 1
    for higher in range(place + 1, used):
        sets |= sets << (1 << higher)
    return sets


def _count_by_size(wins: int, used: int) -> tuple[int, ...]:
    low = min(used, _CHUNK_SQUARES)
    of_size = [1]  # of_size[k] marks the sets of k among the first `low` squares.
    for place in range(low):
        pairs = zip([*of_size, 0], [0, *of_size], strict=True)
        of_size = [without | with_it << (1 << place) for without, with_it in pairs]
    width = max(1, (1 << low) // 8)
    table = wins.to_bytes(width << (used - low), "little")
    counts = [0] * (used + 1)
    for high in range(1 << (used - low)):
        chunk = int.from_bytes(table[high * width : (high + 1) * width], "little")
        for size, marks in enumerate(of_size, start=high.bit_count()):
            counts[size] += (chunk & marks).bit_count()
    return tuple(counts)
