"""These rules work out what is handed over for a prize, and read slip and cheque numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.money import nearest_nickel

_TYPED = re.compile(r"[P#]?\s*([0-9]{1,12})", re.IGNORECASE)


@dataclass(frozen=True)
class Settlement:
    """A settlement splits a prize into four amounts, which add up to the prize."""

    paid_cents: int
    withheld_cents: int
    merchandise_cents: int
    rounding_cents: int


def settle(
    prize_cents: int, *, to_withhold_cents: int, merchandise_cents: int = 0, in_cash: bool
) -> Settlement:
    """Split a prize into what is paid, withheld, given as goods and lost or gained in rounding.

    A prize can shrink after its FRO check, so no more is withheld than is left of it.
    """
    money = prize_cents - merchandise_cents
    withheld = min(to_withhold_cents, money)
    due = money - withheld
    paid = nearest_nickel(due) if in_cash else due
    return Settlement(paid, withheld, merchandise_cents, due - paid)


def slip_code(number: int) -> str:
    """Return a slip's barcode. The letter tells a scanned slip from a receipt."""
    return f"P{number:06}"


def slip_number_in(text: str) -> int | None:
    match = _TYPED.fullmatch(text.strip())
    return int(match[1]) if match else None


def gaps_in(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """Return the first and last of each run of numbers that is missing."""
    return [(low + 1, high - 1) for low, high in pairwise(sorted(numbers)) if high > low + 1]
