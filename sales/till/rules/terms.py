"""These rules apply a product's terms to what one player holds."""

from collections.abc import Mapping


def at_later_price(quantity: int, *, held: int) -> int:
    """Return how many of these come after the player's first."""
    return quantity if held else quantity - 1


def lacking(needed: Mapping[str, int], held: Mapping[str, int]) -> dict[str, int]:
    """Return the needs that are not met, each with the whole number that is needed."""
    return {code: count for code, count in needed.items() if held.get(code, 0) < count}
