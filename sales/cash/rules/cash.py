"""These rules value Canadian cash.

A count maps each denomination, in cents, to how many there are.
"""

from collections.abc import Mapping

NOTES = {"10000": "$100", "5000": "$50", "2000": "$20", "1000": "$10", "500": "$5"}
COINS = {"200": "Toonies", "100": "Loonies", "25": "Quarters", "10": "Dimes", "5": "Nickels"}
DENOMINATIONS = NOTES | COINS


def worth(pieces: Mapping[str, int]) -> int:
    return sum(int(cents) * count for cents, count in pieces.items())


def itemised(pieces: Mapping[str, int]) -> list[tuple[str, int, int]]:
    """List each denomination's name, count and worth, the largest first."""
    return [
        (name, pieces.get(cents, 0), int(cents) * pieces.get(cents, 0))
        for cents, name in DENOMINATIONS.items()
    ]
