"""This rule names a package that its manager left unnamed."""

from collections.abc import Mapping

from core.money import spoken_dollars
from core.words import listed, so_many

NAME_LENGTH = 60


def package_name(items: Mapping[str, int], price_cents: int, names: Mapping[str, str]) -> str:
    held = [so_many(items[code], name) for code, name in names.items() if code in items]
    price = f" for {spoken_dollars(price_cents)}"
    return listed(held)[: NAME_LENGTH - len(price)] + price
