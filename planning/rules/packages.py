"""These rules word a package, and name one that its manager left unnamed."""

from collections.abc import Mapping

from core.money import spoken_dollars
from core.words import listed, so_many

NAME_LENGTH = 60


def contents(items: Mapping[str, int], names: Mapping[str, str]) -> str:
    """Word what a package holds, in the order of `names`."""
    return listed([so_many(items[code], name) for code, name in names.items() if code in items])


def package_name(items: Mapping[str, int], price_cents: int, names: Mapping[str, str]) -> str:
    price = f" for {spoken_dollars(price_cents)}"
    return contents(items, names)[: NAME_LENGTH - len(price)] + price
