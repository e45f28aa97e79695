"""These rules work out the tax on goods."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.money import WHOLE_BP, divide_half_up


class Taxed(NamedTuple):
    cents: int
    rate_bp: int
    included: bool


def tax_by_line(lines: Sequence[Taxed]) -> list[int]:
    """Return each line's share of a receipt's tax, which is rounded once, half up.

    Two lines of $2.50 plus 13% bear 65¢, as 33¢ and 32¢. Added tax is counted first, so what the
    buyer pays does not depend on the lines that include theirs.
    """
    shares, exact = [0] * len(lines), Fraction()
    for place in sorted(range(len(lines)), key=lambda each: lines[each].included):
        cents, rate_bp, included = lines[place]
        exact += Fraction(cents * rate_bp, WHOLE_BP + rate_bp if included else WHOLE_BP)
        shares[place] = divide_half_up(exact.numerator, exact.denominator) - sum(shares)
    return shares


def tax_to_give_back(tax_cents: int, *, sold: int, returned_before: int, returned: int) -> int:
    """Return the tax on some of a line's units. All of its refunds together give back its tax."""
    so_far = divide_half_up(tax_cents * (returned_before + returned), sold)
    return so_far - divide_half_up(tax_cents * returned_before, sold)
