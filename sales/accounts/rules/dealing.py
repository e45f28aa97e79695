"""These rules make and number dealt faces, and say when two faces count as the same."""

from collections.abc import Iterable
from itertools import combinations, permutations
from math import perm
from operator import itemgetter

from games.rules.faces import COLUMNS, NUMBERED

FIRST_NUMBER = 700_001
SINGLE_FACES = perm(15, 5) ** 5

_CHOICES = [[bytes(five) for five in combinations(column, 5)] for column in COLUMNS]
_ORDERS = [itemgetter(*order) for order in permutations(range(5))]
_BY_ROW = itemgetter(*(square % 5 * 5 + square // 5 for square in NUMBERED))


def single_face(lot: int) -> bytes:
    """Return the packed face for a number below `SINGLE_FACES`.

    Each face comes from equally many numbers, so a random number gives a fair draw.
    """
    by_column: list[int] = []
    for choices in _CHOICES:
        lot, choice = divmod(lot, len(choices))
        lot, order = divmod(lot, len(_ORDERS))
        by_column += _ORDERS[order](choices[choice])
    return bytes(_BY_ROW(by_column))


def sorted_numbers(packed: bytes) -> bytes:
    """Return a face's numbers in order, for comparing it with other faces.

    Faces with the same numbers always tie on a full card, however they are laid out.
    """
    return bytes(sorted(packed))


def next_numbers(last: int, count: int, paper: Iterable[tuple[int, int]]) -> list[int]:
    """Return the next `count` face numbers after `last`.

    They skip the numbers on paper, so that the caller keys either kind of face the same way.
    """
    numbers: list[int] = []
    start = last + 1 if last else FIRST_NUMBER
    for first, final in sorted(paper):
        numbers += range(start, min(first, start + count - len(numbers)))
        start = max(start, final + 1)
    return [*numbers, *range(start, start + count - len(numbers))]
