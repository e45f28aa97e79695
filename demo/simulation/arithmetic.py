"""These are the tally's own sums, written apart from the product's so that errors show."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor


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
