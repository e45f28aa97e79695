"""This rule chooses which key on the till's keyboard sells what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# R is left out: a receipt's barcode starts with it. A comma is a decimal mark, and ? is the guide.
LETTERS = "abcdefghijklmnopqstuvwxyz"
KEYS = [*LETTERS, *(f"Alt+{each}" for each in LETTERS + "r1234567890"), *"[];'!/-=`\\*+"]


class Keys(NamedTuple):
    """These are the keys of each shelf, by code."""

    products: dict[str, str]
    packages: dict[str, str]
    trade_ins: dict[str, str]


def assign_keys(
    positions: Mapping[str, int],
    packages: Sequence[str],
    trade_ins: Sequence[str] = (),
    goods: Sequence[str] = (),
) -> Keys:
    """Give out the keys, as far as they go.

    A product's letter follows its place in the catalogue, so that it is the same in every session,
    and its trade-in is Alt and that letter. Packages count back from Z. Whatever has no letter
    gets the first free key, with goods last, since a canteen can have more of them than keys.
    """
    for_packages = dict(zip(packages, reversed(LETTERS), strict=False))
    letters = dict(enumerate(LETTERS[: len(LETTERS) - len(for_packages)]))
    for_products = {code: letters.pop(at) for code, at in positions.items() if at in letters}
    for_trade_ins = {c: f"Alt+{for_products[c]}" for c in trade_ins if c in for_products}
    taken = {*for_packages.values(), *for_products.values(), *for_trade_ins.values()}
    free = (key for key in KEYS if key not in taken)
    paper = [code for code in positions if code not in goods]
    for keys, codes in ((for_products, paper), (for_trade_ins, trade_ins), (for_products, goods)):
        keys.update(zip([code for code in codes if code not in keys], free, strict=False))
    return Keys(for_products, for_packages, for_trade_ins)
