"""These are the tally's own sums, written apart from the product's so that errors show."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from demo.robots.witness import Shout


def nearest(cents: Fraction | int, step: int = 1) -> int:
    return floor(Fraction(cents, step) + Fraction(1, 2)) * step


def percentage(cents: int, basis_points: int) -> int:
    return nearest(Fraction(cents * basis_points, 10_000))


def share_each(cents: Fraction | int, shares: int, step: int) -> int:
    return ceil(Fraction(cents, shares * step)) * step


def refund_of(price: int, unplayed: int, pages: int) -> int:
    return price if unplayed == pages else min(nearest(Fraction(price * unplayed, pages), 5), price)


def package_prices(
    items: Mapping[str, int], price: int, prices: Mapping[str, int]
) -> dict[str, list[int]]:
    """Return what each thing in a package is sold for. The dearest carry the discount."""
    saving = sum(prices[code] * count for code, count in items.items()) - price
    units = {}
    for code in sorted(sorted(items), key=prices.__getitem__, reverse=True):
        off = min(saving, prices[code] * items[code])
        saving -= off
        units[code] = [
            (prices[code] * items[code] - off + place) // items[code]
            for place in range(items[code])
        ]
    return units


def record_of(balls: Sequence[int], wild_place: int | None) -> list[int]:
    record: list[int] = []
    for place, ball in enumerate(balls, start=1):
        same_ending = range(ball % 10 or 10, 76, 10) if place == wild_place else []
        record += [each for each in dict.fromkeys([ball, *same_ending]) if each not in record]
    return record


def completed_on(shout: Shout, ways: Sequence[int], record: Sequence[int]) -> int | None:
    never = len(record) + 1
    call_of = {ball: call for call, ball in enumerate(record, start=1)}
    daubed = [min((call_of.get(ball, never) for ball in held), default=0) for held in shout.squares]
    first = min(max(call for at, call in enumerate(daubed) if way >> at & 1) for way in ways)
    return first if first < never else None
