"""This module sets a session's sales against its prizes, by game and by product."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# A line of a margins table is ("game", code), ("pot", code), ("product", code) or ROUNDING.
Line = tuple[str, str]
ROUNDING: Line = ("share_rounding", "")
INTO_POTS = ("pot_funding", "guarantees")


class Page(NamedTuple):
    game: str
    products: Sequence[str]
    pots: Sequence[str]
    played: bool  # False once it is skipped or abandoned.


def spread(cents: int, weights: Sequence[int]) -> list[int]:
    """Divide `cents` by weight, or evenly if nothing has weight. The shares always add up."""
    weights = [max(weight, 0) for weight in weights]
    weights = weights if any(weights) else [1] * len(weights)
    whole, reached, given, shares = sum(weights), 0, 0, []
    for weight in weights:
        reached += weight
        shares.append(cents * reached // whole - given)
        given += shares[-1]
    return shares


class Share(NamedTuple):
    """This is part of one account's sum for a session, set against a game and a product."""

    kind: str
    code: str
    game: Line
    product: Line
    cents: int


def _lines_of(product: str, pages: Sequence[Page], tickets: Mapping[str, str]) -> list[Line]:
    own = [page for page in pages if product in page.products]
    if own:
        return [("game", page.game) for page in [p for p in own if p.played] or own]
    return [("pot", tickets[product]) if product in tickets else ("product", product)]


def shares_of(
    pages: Sequence[Page], booked: Mapping[tuple[str, str], int], tickets: Mapping[str, str]
) -> Iterator[Share]:
    """Divide one session's sales and costs among its games and products.

    `booked` has those sums by kind and code, all above zero. `tickets` gives the pot that a product
    is a ticket for.
    """
    in_order = sorted(booked.items())
    brought: defaultdict[Line, dict[str, int]] = defaultdict(dict)
    for (kind, product), cents in in_order:
        if kind == "sales":
            lines = _lines_of(product, pages, tickets)
            for line, share in zip(lines, spread(cents, [1] * len(lines)), strict=True):
                brought[line][product] = share
                yield Share(kind, product, line, ("product", product), share)
    pot_games = {pot: ("game", page.game) for page in pages for pot in page.pots}
    for (kind, code), cents in in_order:
        if kind == "sales":
            continue
        own: dict[str, Line] = dict.fromkeys(("prizes", "link_shares"), ("game", code))
        own["share_rounding"] = ROUNDING
        line = own.get(kind) or pot_games.get(code, ("pot", code))
        if not (sold := brought[line]):
            yield Share(kind, code, line, line, cents)
        for product, share in zip(sold, spread(cents, list(sold.values())), strict=True):
            yield Share(kind, code, line, ("product", product), share)


@dataclass
class Margins:
    """This holds the sums of the shares of any number of sessions."""

    sales: Counter[Line] = field(default_factory=Counter)
    prizes: Counter[Line] = field(default_factory=Counter)
    into_pots: Counter[Line] = field(default_factory=Counter)
    product_sales: Counter[Line] = field(default_factory=Counter)
    product_costs: Counter[Line] = field(default_factory=Counter)

    @classmethod
    def of(cls, shares: Iterable[Share]) -> "Margins":
        sums = cls()
        for kind, _, game, product, cents in shares:
            by_game = sums.into_pots if kind in INTO_POTS else sums.prizes
            (sums.sales if kind == "sales" else by_game)[game] += cents
            (sums.product_sales if kind == "sales" else sums.product_costs)[product] += cents
        return sums
