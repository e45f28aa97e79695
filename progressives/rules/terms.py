"""These rules say whether a session plays for a pot, and at what prices and prizes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, Protocol

from games.plans import GamePlan
from progressives.rules.plan import PotPlan
from sessions.terms import if_lower


class Term(NamedTuple):
    """A regulator approves these along with the settings: a card's price, or a part's prize."""

    session_type: str
    kind: Literal["price", "later price", "trade-in price", "prize"]
    subject: str  # This is a product's code, or a pattern.
    value: str


class LowerPrices(Protocol):
    """This is a product, or a session's copy of one."""

    @property
    def later_price_cents(self) -> int | None: ...

    @property
    def trade_in_cents(self) -> int | None: ...


def games_for(
    plan: PotPlan, session_type: str, games: Iterable[GamePlan], sold: Collection[str]
) -> list[GamePlan]:
    """Return the games in which such a session plays for the pot, which may be none."""
    if session_type not in (plan.session_types or [session_type]):
        return []
    real = [g for g in games if not g.mock and any(paper.product in sold for paper in g.papers)]
    if not plan.lucky:
        return [game for game in real if any(part.pot == plan.code for part in game.parts)]
    has_ticket = plan.ticket is None or plan.ticket in sold
    return [game for game in real if has_ticket and plan.code in game.lucky_pots]


def _lower(cents: int | None, price_cents: int) -> str:
    return "" if if_lower(cents, price_cents) is None else str(cents)


def terms_of(
    plan: PotPlan,
    session_type: str,
    games: Iterable[GamePlan],
    prices: Mapping[str, int],
    products: Mapping[str, LowerPrices],
) -> Iterator[Term]:
    """Yield the prices and prizes. The price is the pot's ticket's, or else the game's paper's."""
    for game in games_for(plan, session_type, games, prices):
        by_ticket = plan.ticket
        for product in [by_ticket] if by_ticket else [paper.product for paper in game.papers]:
            if product in prices:
                yield Term(session_type, "price", product, str(prices[product]))
                if cents := _lower(products[product].later_price_cents, prices[product]):
                    yield Term(session_type, "later price", product, cents)
                if cents := _lower(products[product].trade_in_cents, prices[product]):
                    yield Term(session_type, "trade-in price", product, cents)
        for part in game.parts:
            if part.pot == plan.code:
                prize = part.prize.model_dump_json(exclude_defaults=True)
                yield Term(session_type, "prize", part.pattern, prize)
