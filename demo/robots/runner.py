"""This is the robot runner, who sells specials on the floor just before they are played."""

from demo.robots.cast import Cast
from floor.runners.services import report_floor_sales
from games.models import Game
from sales.till.selectors.floor_sales import have_reported, paper_left_with, paper_sold_by
from sales.till.selectors.terms import later_price

FLOOR_PAPER = ("lightning", "share-the-wealth", "bonanza", "players-progressive")


class Runner:
    def __init__(self, cast: Cast, players: int) -> None:
        self.cast, self.actor, self.players = cast, cast.runner, players

    def sell_around(self, game: Game) -> None:
        """Take a linked game's paper round the tables, since it may have come in after the till."""
        sold = paper_sold_by(self.actor, game.session_id)
        left = paper_left_with(self.actor, game.session_id)
        wanted = self.cast.dice("linked sales", game.id).randint(self.players, 2 * self.players)
        items = {c: min(wanted, left[c]) for c in game.products if left.get(c) and not sold[c]}
        if items:
            report_floor_sales(actor=self.actor, session_id=game.session_id, items=items)

    def sell_for(self, game: Game) -> None:
        carried = [code for code in game.products if code in FLOOR_PAPER or game.link]
        if not carried or self.actor.id in have_reported(game.session_id):
            return
        left = paper_left_with(self.actor, game.session_id)
        dice = self.cast.dice("floor sales", game.id, game.status)
        asked = {code: dice.randint(1, self.players // 3 + 1) for code in carried}
        items = {code: min(count, max(left.get(code, 0), 0)) for code, count in asked.items()}
        offers = game.session.offers.filter(code__in=carried)
        later = {o.code: items[o.code] // 2 for o in offers if later_price(o) is not None}
        items = {code: count - later.get(code, 0) for code, count in items.items()}
        report_floor_sales(
            actor=self.actor, session_id=game.session_id, items=items, later_items=later
        )
        self.cast.witness.sold_on_floor(self.actor, items, later)
