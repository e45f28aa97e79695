"""This robot adds a night's extras, where the hall's rules or policies provide for them."""

from demo.robots.cast import Cast
from demo.robots.orders import shelf_of
from demo.robots.witness import Order
from demo.samples.policies import DOOR_PRIZES, FREE_CARDS
from floor.calling.services.door_prizes import draw_door_prize, pay_door_prize, receipts_in_the_draw
from floor.calling.services.manual_checks import count_tray
from hall.policies.models import Policy
from sales.till.services.free_cards import give_cards
from sales.till.services.sell import sell
from sessions.models import BingoSession
from verification.claims.selectors.game_in_play import GameInPlay

DOOR_PRIZE_CENTS = 25_00
US_NOTE_CENTS = 20_00


class Extras:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast

    def before_play(self, session: BingoSession) -> None:
        written = set(Policy.objects.values_list("key", flat=True))
        shelf = shelf_of(session)
        book = min(shelf.books, key=lambda each: each.price_cents, default=None)
        if book and session.rules.us_rate_cents:
            items = shelf.with_the_minimum({book.code: 1}, book)
            self._serve_a_visitor(session, Order(items, total_cents=shelf.price_of(items)))
        if book and FREE_CARDS.key in written:
            self._give_a_book(session, book.code)
        if DOOR_PRIZES.key in written and receipts_in_the_draw(session):
            self._draw(session)

    def _serve_a_visitor(self, session: BingoSession, order: Order) -> None:
        cashier, rate = self.cast.cashier, session.rules.us_rate_cents
        notes = (order.total_cents * 100_00 // rate // US_NOTE_CENTS + 1) * US_NOTE_CENTS
        sale = sell(
            actor=cashier,
            session_id=session.id,
            items=order.items,
            total_cents=order.total_cents,
            us_cents=notes,
        )
        self.cast.witness.sold(cashier, sale.number, order)
        self.cast.witness.took_us_notes(cashier, notes, rate)

    def _give_a_book(self, session: BingoSession, product: str) -> None:
        sale = give_cards(
            actor=self.cast.manager,
            session_id=session.id,
            items={product: 1},
            reason="A birthday.",
            staff_id=self.cast.cashier.id,
        )
        self.cast.witness.gave(sale.number, product)

    def _draw(self, session: BingoSession) -> None:
        prize = draw_door_prize(
            actor=self.cast.caller,
            session_id=session.id,
            name="Cash draw",
            amount_cents=DOOR_PRIZE_CENTS,
            pick=self.cast.dice("door prize", session.id).choice,
        )
        pay_door_prize(actor=self.cast.paymaster, door_prize_id=prize.id)
        self.cast.witness.paid_door_prize(self.cast.paymaster, DOOR_PRIZE_CENTS)

    def check_the_tray(self, in_play: GameInPlay) -> None:
        """Count the tray before a pot is won by its count, if the province checks equipment."""
        session = in_play.session
        if not session.jurisdiction.needs_equipment_check or in_play.step != "close":
            return
        rulings = [each for claim in in_play.standing for each in in_play.rulings(claim).items()]
        if any(ruling.outcome == "wins" and not play.plan.lucky for play, ruling in rulings):
            game = in_play.game
            count_tray(
                actor=self.cast.caller,
                game_id=game.id,
                in_tray=len(game.drawn),
                witness="A robot player",
            )
