"""These rules value U.S. notes. A rate is the Canadian cents that are given for US$100."""

from core.money import divide_half_up, nearest_nickel

HUNDRED_DOLLARS = 100_00
LARGEST_US_NOTE_CENTS = 100_00


def in_canadian(us_cents: int, rate_cents: int) -> int:
    """Convert U.S. cents to Canadian, to the nearest 5¢: at $135.20, US$20 is $27.05."""
    return nearest_nickel(us_cents * rate_cents, HUNDRED_DOLLARS)


def carried_at(us_cents: int, *, of_us_cents: int, worth_cents: int, rate_cents: int) -> int:
    """Value notes from a pile as their share of its worth, or with no pile, at the posted rate."""
    if of_us_cents <= 0:
        return in_canadian(us_cents, rate_cents)
    return divide_half_up(us_cents * worth_cents, of_us_cents)
