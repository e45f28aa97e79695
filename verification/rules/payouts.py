"""What is handed over for a prize."""

from dataclasses import dataclass

from hall.money import nearest_nickel


@dataclass(frozen=True)
class Settlement:
    """The four add up to the prize."""

    paid_cents: int
    withheld_cents: int
    merchandise_cents: int
    rounding_cents: int


def settle(
    prize_cents: int, *, to_withhold_cents: int, merchandise_cents: int = 0, in_cash: bool
) -> Settlement:
    """A prize can shrink after its check, so no more is withheld than is left of it."""
    money = prize_cents - merchandise_cents
    withheld = min(to_withhold_cents, money)
    due = money - withheld
    paid = nearest_nickel(due) if in_cash else due
    return Settlement(paid, withheld, merchandise_cents, due - paid)
