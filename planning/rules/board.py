"""These rules work out what a session's prize board costs, and how many players pay for it.

A board with $900 of fixed prizes and a game that pays half of its $1 paper, where each player buys
an $8 book and one sheet, breaks even at 106 players: 106 × $9 = $954 against $953.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from core.money import WHOLE_BP, divide_up, share_of
from games.plans import GamePlan, PartPlan, ProgramPlan, sales_of
from games.rules.record import BALLS
from planning.rules.hall_setup import HallSetup, PricedType
from progressives.rules.plan import PotPlan
from sessions.terms import if_lower

MOST_PLAYERS = 5_000

Levels = Mapping[str, int]  # The pay level of each product.


@dataclass(frozen=True)
class BreakEven:
    spend_cents: int
    players: int | None  # None if no crowd that a hall could hold would pay for the board.
    cost_cents: int | None


@dataclass(frozen=True)
class Board:
    session: str
    games: list[int]
    guaranteed_cents: int
    book_only: BreakEven | None
    one_of_each: BreakEven


def _prize_cost(
    game: GamePlan, part: PartPlan, sales: Mapping[str, int], players: int, levels: Levels
) -> int:
    """Return what to allow for a part: its prize at the best level bought, and its bonus balls.

    Each bonus ball is taken to complete one bingo in 75.
    """
    products = [paper.product for paper in game.papers]
    cents = part.prize.budgeted(sales_cents=sales_of(products, sales), attendance=players)
    cents += max(part.second_bingo_cents, share_of(sales_of(products, sales), part.second_bingo_bp))
    level = max([WHOLE_BP, *(levels.get(code, 0) for code in products if code in sales)])
    cents = share_of(cents, level)
    extra = sum((each.bonus.on(cents) - cents) * each.ball_count for each in game.bonuses)
    return cents + (divide_up(extra, len(BALLS), 1) if players else 0)


def cost_of(
    games: Sequence[GamePlan],
    pots: Sequence[PotPlan],
    basket: Mapping[str, int],
    players: int,
    levels: Levels,
) -> int:
    """Add up the prizes and what goes into the pots, if each player buys this basket.

    A pot that is won adds nothing, because it was paid for as it grew.
    """
    sales = {code: cents * players for code, cents in basket.items()}
    prizes = sum(
        _prize_cost(game, part, sales, players, levels) for game in games for part in game.parts
    )
    prizes += sum(
        plan.budgeted(len(game.parts)) if players else plan.guaranteed()
        for game in games
        for plan in game.side_prizes
    )
    shares = sum(pot.growing.share_from(pot.sales_from(sales)) for pot in pots)
    steps = sum(pot.growing.unwon_cents for pot in pots)
    return prizes + shares + steps + sum(_more_at_cap(pot, games, sales, players) for pot in pots)


def _more_at_cap(
    pot: PotPlan, games: Sequence[GamePlan], sales: Mapping[str, int], players: int
) -> int:
    """Return how much more a session costs when it pays the pot's consolation at the cap."""
    if pot.capped_consolation is None:
        return 0
    more = 0
    for game in games:
        sold = sales_of([paper.product for paper in game.papers], sales)
        for part in (part for part in game.parts if part.pot == pot.code):
            more += pot.capped_consolation.budgeted(sales_cents=sold, attendance=players)
            more -= part.prize.budgeted(sales_cents=sold, attendance=players)
    if pot.cap.most_held_cents and not pot.cap.has_seed:  # Nothing more goes into such a pot.
        more -= pot.growing.share_from(pot.sales_from(sales)) + pot.growing.unwon_cents
    return max(more, 0)


def break_even(
    games: Sequence[GamePlan],
    pots: Sequence[PotPlan],
    basket: Mapping[str, int],
    levels: Levels = MappingProxyType({}),
) -> BreakEven:
    """Find the fewest players who cover the board, and still do at each later step in a prize."""
    spend = sum(basket.values())
    steps = {n for game in games for part in game.parts for n in part.prize.rises_at_players}
    losing = [
        n
        for n in steps
        if n <= MOST_PLAYERS and cost_of(games, pots, basket, n, levels) > n * spend
    ]
    players = max(losing, default=0)
    while spend and players <= MOST_PLAYERS:
        cost = cost_of(games, pots, basket, players, levels)
        if cost <= players * spend:
            return BreakEven(spend, players, cost)
        players = divide_up(cost, spend, 1)
    return BreakEven(spend, None, None)


def _with_needs(
    basket: Mapping[str, int], prices: Mapping[str, int], setup: HallSetup
) -> dict[str, int]:
    """Add to a basket of one of each whatever a player must hold to buy those."""
    spent = dict(basket)
    for need in (need for code in basket for need in setup.products[code].needs):
        if (first := prices.get(need.product)) is not None:
            later = if_lower(setup.products[need.product].later_price_cents, first)
            cents = first + (need.quantity - 1) * (first if later is None else later)
            spent[need.product] = max(spent.get(need.product, 0), cents)
    return spent


def board_of(program: ProgramPlan, priced_type: PricedType, setup: HallSetup) -> Board:
    played = {place: game for place, game in enumerate(program.games) if priced_type.plays(game)}
    games = list(played.values())
    pots = list(
        {pot.code: pot for game in games for pot in setup.pots_in(game, priced_type)}.values()
    )
    used = {paper.product for game in games for paper in game.papers}
    used |= {product for pot in pots for product in pot.products}
    prices = {code: cents for code, cents in priced_type.prices_cents.items() if code in used}
    books = [code for code in prices if setup.products[code].kind == "regular_book"]
    book = {code: prices[code] for code in sorted(books, key=prices.__getitem__)[:1]}
    extras = {code: cents for code, cents in prices.items() if code not in books}
    levels = {code: setup.products[code].pay_level_bp for code in prices}
    return Board(
        session=priced_type.name,
        games=list(played),
        guaranteed_cents=cost_of(games, pots, {}, 0, levels),
        book_only=break_even(games, pots, book, levels) if book and any(extras.values()) else None,
        one_of_each=break_even(games, pots, _with_needs(book | extras, prices, setup), levels),
    )
