"""Setting a session's sales against its prizes, game by game and product by product."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# A line of a margins table: ("game", code), ("pot", code), ("product", code), or this.
Line = tuple[str, str]
ROUNDING: Line = ("share_rounding", "")


class Page(NamedTuple):
    game: str
    products: Sequence[str]
    pots: Sequence[str]
    played: bool  # False once it is skipped or abandoned.


def spread(cents: int, weights: Sequence[int]) -> list[int]:
    """In proportion, or evenly if nothing has weight. It always adds up to `cents`."""
    weights = [max(weight, 0) for weight in weights]
    weights = weights if any(weights) else [1] * len(weights)
    whole, reached, given, shares = sum(weights), 0, 0, []
    for weight in weights:
        reached += weight
        shares.append(cents * reached // whole - given)
        given += shares[-1]
    return shares


@dataclass
class Margins:
    """Sums over any number of sessions. `tickets` gives the pot that a product is a ticket for."""

    tickets: Mapping[str, str]
    sales: Counter[Line] = field(default_factory=Counter)
    prizes: Counter[Line] = field(default_factory=Counter)
    into_pots: Counter[Line] = field(default_factory=Counter)
    product_sales: Counter[Line] = field(default_factory=Counter)
    product_costs: Counter[Line] = field(default_factory=Counter)

    def add(self, pages: Sequence[Page], booked: Mapping[tuple[str, str], int]) -> None:
        """`booked` is one session's sales and costs, both above zero, by kind and code."""
        brought: defaultdict[Line, dict[str, int]] = defaultdict(dict)
        for (kind, product), cents in booked.items():
            if kind == "sales":
                self.product_sales["product", product] += cents
                lines = self._lines_of(product, pages)
                for line, share in zip(lines, spread(cents, [1] * len(lines)), strict=True):
                    self.sales[line] += share
                    brought[line][product] = share
        pot_games = {pot: ("game", page.game) for page in pages for pot in page.pots}
        for (kind, code), cents in sorted(booked.items()):
            if kind == "sales":
                continue
            if kind in ("prizes", "share_rounding"):
                line = ("game", code) if kind == "prizes" else ROUNDING
                self.prizes[line] += cents
            else:
                line = pot_games.get(code, ("pot", code))
                self.into_pots[line] += cents
            self._charge(line, cents, dict(sorted(brought[line].items())))

    def _lines_of(self, product: str, pages: Sequence[Page]) -> list[Line]:
        own = [page for page in pages if product in page.products]
        games = [("game", page.game) for page in [p for p in own if p.played] or own]
        if games:
            return games
        return [("pot", self.tickets[product]) if product in self.tickets else ("product", product)]

    def _charge(self, line: Line, cents: int, sold: Mapping[str, int]) -> None:
        if not sold:
            self.product_costs[line] += cents
            return
        for product, share in zip(sold, spread(cents, list(sold.values())), strict=True):
            self.product_costs["product", product] += share
