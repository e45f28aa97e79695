"""Turbo in the sample hall. The test, not the loop, takes the server's steps."""

from turbo.selectors import switched_on
from turbo.services.running import take_step

TOP_ROW = 0b11111


class Turbo:
    def __init__(self, hall, **rules):
        self.hall = hall
        hall.set_rules(**{"turbo_pot_bp": 10_00} | rules)
        hall.open()
        hall.manager.post(hall.at("turbo/"))

    @property
    def live(self):
        return self.hall.manager.get("snapshot/")["turbo"]

    def buy(self, player, cards=1, games=(1,)):
        """It answers with the cards of the first of these games."""
        listed = {each["number"]: each["id"] for each in player.get("play/turbo/")["games"]}
        total = self.live["price_cents"] * cards * len(games)
        ids = [listed[number] for number in games]
        own = player.post("play/turbo/cards/", game_ids=ids, cards=cards, total_cents=total)
        return own["games"][games[0] - 1]["cards"]

    def start(self):
        self.hall.caller.post("turbo/start/")

    def step(self, ball=None):
        due_at = switched_on().due_at
        self.hall.clock.move_to(due_at.timestamp())
        take_step(due_at=due_at, ball=ball)

    def call_top_row(self, card):
        for number in card["squares"][:5]:
            if number not in switched_on().session.turbo_games.get(status="playing").calls:
                self.step(number)

    def claim(self, player, card, shutters=TOP_ROW):
        game_id = self.live["game_id"]
        return player.post("play/turbo/bingo/", game_id=game_id, shutters={card["id"]: shutters})
