"""This module rounds and words money. Money is integer cents, and rates are basis points."""

NICKEL = 5
WHOLE_BP = 10_000


def divide_half_up(amount: int, divisor: int) -> int:
    return (2 * amount + divisor) // (2 * divisor)


def share_of(cents: int, rate_bp: int) -> int:
    """Return a percentage of an amount, rounded once, half up, to the cent."""
    return divide_half_up(cents * rate_bp, WHOLE_BP)


def nearest_nickel(cents: int, divisor: int = 1) -> int:
    """Return `cents / divisor` to the nearest 5¢, with no rounding in between."""
    return divide_half_up(cents, divisor * NICKEL) * NICKEL


def divide_up(cents: int, divisor: int, step_cents: int) -> int:
    """Return `cents / divisor`, rounded up to a whole number of steps."""
    return -(-cents // (divisor * step_cents)) * step_cents


def dollars(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}${whole:,}.{part:02}"


def spoken_dollars(cents: int) -> str:
    """Word an amount as a caller says it: $25, but $16.70."""
    return dollars(cents).removesuffix(".00")


def rate_words(rate_bp: int) -> str:
    """Word a rate with only the decimals that it needs: 50%, 12.5% or 0.78%."""
    return f"{rate_bp / 100:g}%"
