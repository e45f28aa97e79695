"""This rule chooses which key on the till's keyboard sells what."""

from collections.abc import Mapping, Sequence

# R is left out: a receipt's barcode starts with it. So is the comma, a decimal mark.
LETTERS = "abcdefghijklmnopqstuvwxyz"
KEYS = [*LETTERS, *(f"Alt+{each}" for each in LETTERS + "r1234567890"), *"[];'?/-=`\\*+"]


def assign_keys(
    positions: Mapping[str, int], packages: Sequence[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the keys for products and for packages, each by code.

    A product's letter follows its place in the catalogue, so that it is the same in every session.
    Packages count back from Z. A product whose letter is taken gets the first free key.
    """
    for_packages = dict(zip(packages, reversed(LETTERS), strict=False))
    free = [key for key in KEYS if key not in for_packages.values()]
    for_products = {}
    for code, position in positions.items():
        if position < len(LETTERS) and LETTERS[position] in free:
            for_products[code] = LETTERS[position]
            free.remove(LETTERS[position])
    rest = [code for code in positions if code not in for_products]
    return for_products | dict(zip(rest, free, strict=False)), for_packages
