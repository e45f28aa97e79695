"""These rules say whether a session plays for a pot, and at what prices and prizes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from games.plans import GamePlan
from progressives.rules.plan import PotPlan


class Term(NamedTuple):
    """A regulator approves these along with the settings: a card's price, or a part's prize."""

    session_type: str
    kind: Literal["price", "prize"]
    subject: str  # This is a product's code, or a pattern.
    value: str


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


def terms_of(
    plan: PotPlan, session_type: str, games: Iterable[GamePlan], prices: Mapping[str, int]
) -> Iterator[Term]:
    """Yield the prices and prizes. The price is the pot's ticket's, or else the game's paper's."""
    for game in games_for(plan, session_type, games, prices):
        by_ticket = plan.ticket
        for product in [by_ticket] if by_ticket else [paper.product for paper in game.papers]:
            if product in prices:
                yield Term(session_type, "price", product, str(prices[product]))
        for part in game.parts:
            if part.pot == plan.code:
                prize = part.prize.model_dump_json(exclude_defaults=True)
                yield Term(session_type, "prize", part.pattern, prize)
