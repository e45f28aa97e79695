"""The robot till."""

from demo.robots.cast import Cast
from demo.robots.orders import make_order, shelf_of
from demo.robots.witness import Order
from sales.services.sell import sell
from sessions.models import BingoSession

USUAL_PLAYERS = 100


class Cashier:
    def __init__(self, cast: Cast, players: int = USUAL_PLAYERS) -> None:
        self.cast, self.actor, self.players = cast, cast.cashier, players

    def house(self, session: BingoSession) -> int:
        """How many receipts the till will print before the first game."""
        evening = 1.2 if session.session_type.code == "evening" else 1
        return round(self.players * evening * self.cast.dice("house", session.id).uniform(0.8, 1.2))

    def served(self, session: BingoSession) -> int:
        return session.sales.filter(seller=self.actor).count()

    def serve(self, session: BingoSession, customers: int = 1) -> None:
        shelf, first = shelf_of(session), self.served(session)
        for place in range(first, first + customers):
            if order := make_order(shelf, self.cast.dice("order", session.id, place)):
                self._ring_up(session, order, place)

    def _ring_up(self, session: BingoSession, order: Order, place: int) -> int:
        sale = sell(
            actor=self.actor,
            session_id=session.id,
            items=order.items,
            packages=order.packages,
            total_cents=order.total_cents,
            cash_cents=order.tendered_cents,
            card_cents=order.card_cents,
            card_reference=f"P{session.id}-{place}",
            # Somebody under a hall's minimum purchase is taken to be topping up.
            book_seen=order.total_cents < session.rules.minimum_purchase_cents,
        )
        self.cast.witness.sold(self.actor, sale.number, order)
        return sale.number
