"""These rules make account codes and pairing codes, and apply the spending limit."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

# The characters 0, 1, I, L, O and U are left out, because they are easily misread.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
PAIRING_LASTS = timedelta(minutes=15)
BREAKS = ((7, "1 week"), (31, "1 month"), (183, "6 months"), (366, "1 year"), (1827, "5 years"))


def new_account_code(rng: Random) -> str:
    """Return a random account code, which has 58 bits.

    Its leading A tells a scanned account from a receipt or a prize slip.
    """
    return "A" + "".join(rng.choice(_ALPHABET) for _ in range(12))


def new_pairing_code(rng: Random) -> str:
    return f"{rng.randrange(10**9):09}"


def as_stored(typed: str) -> str:
    return "".join(each for each in typed.upper() if each.isascii() and each.isalnum())


def in_groups(code: str, size: int) -> str:
    """Split a code into groups, counted from the right, as in "A 2345 6789 ABCD"."""
    ends = range(len(code), 0, -size)
    return " ".join(code[max(end - size, 0) : end] for end in reversed(ends))


@dataclass(frozen=True)
class Limit:
    """A limit is the most that a player will spend in a day. None means no limit."""

    cents: int | None = None
    next_cents: int | None = None
    next_from: datetime | None = None

    def at(self, now: datetime) -> "Limit":
        return Limit(self.next_cents) if self.next_from and now >= self.next_from else self

    def changed(self, cents: int | None, now: datetime, wait: timedelta) -> "Limit":
        """Return the limit after the player asks for a new one.

        A lower limit holds at once, and cancels any rise. A higher one, or none, must wait.
        """
        standing = self.at(now).cents
        if standing is None or (cents is not None and cents <= standing):
            return Limit(cents)
        return Limit(standing, cents, now + wait)
