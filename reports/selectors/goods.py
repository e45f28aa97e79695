"""This selector reads what goods brought in."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from reports.selectors.books import Movement, step_of


def goods_by_step(moved: Iterable[Movement]) -> dict[str, Counter[str]]:
    """Sum each item's sales before tax, as "sold", "voided" and "refunded"."""
    sold: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in moved:
        if each.kind == "goods":
            sold[each.code][step_of(each)] += each.cents
    return sold
