"""This robot sells goods at the till, each customer on a receipt of their own."""

from collections.abc import Sequence

from demo.robots.cast import Cast
from floor.voids.services import void_sale
from refunds.services import make_refund
from refunds.shapes import NewRefund
from sales.goods.rules import Taxed, tax_by_line
from sales.goods.selectors import stock_of_goods
from sales.goods.services import receive_goods
from sales.till.services.sell import sell
from sessions.models import BingoSession, Offer, ProductKind

PLAYERS_A_CUSTOMER = 8
FEWEST_CUSTOMERS = 3
CARD_CHANCE = 0.2
VOID_CHANCE = 0.05
REFUND_CHANCE = 0.05
LOW_STOCK = 100
A_CASE = 288


class Canteen:
    def __init__(self, cast: Cast, players: int) -> None:
        self.cast, self.actor = cast, cast.cashier
        self._customers = max(players // PLAYERS_A_CUSTOMER, FEWEST_CUSTOMERS)

    def serve(self, session: BingoSession) -> None:
        goods = list(session.offers.filter(kind=ProductKind.GOODS))
        theirs = session.sales.filter(seller=self.actor, lines__kind=ProductKind.GOODS)
        if not goods or theirs.exists():
            return
        for item in stock_of_goods():
            if (item.on_hand or 0) < LOW_STOCK:
                receive_goods(actor=self.cast.manager, code=item.code, quantity=A_CASE)
        for place in range(self._customers):
            self._serve_one(session, goods, place)

    def _serve_one(self, session: BingoSession, goods: Sequence[Offer], place: int) -> None:
        dice, told = self.cast.dice("canteen", session.id, place), self.cast.witness.money
        wanted = dice.sample(goods, dice.randint(1, min(len(goods), 3)))
        items = {offer.code: dice.randint(1, 3) for offer in wanted}
        total, by_card = _total(session, wanted, items), dice.random() < CARD_CHANCE
        sale = sell(
            actor=self.actor,
            session_id=session.id,
            items=items,
            total_cents=total,
            card_cents=total if by_card else 0,
            card_reference=f"G{session.id}-{place}",
        )
        told.sold_goods(self.actor, sale.number, items, by_card=by_card)
        roll = dice.random()
        if roll < VOID_CHANCE:
            void_sale(actor=self.actor, receipt=sale.number, reason="Rung up wrongly.")
        elif roll < VOID_CHANCE + REFUND_CHANCE:
            asked = NewRefund(receipts=[str(sale.number)], items=items, reason="Not wanted.")
            make_refund(actor=self.actor, approver=self.cast.manager, asked=asked)
        else:
            return
        told.took_goods_back(self.actor, sale.number)


def _total(session: BingoSession, wanted: Sequence[Offer], items: dict[str, int]) -> int:
    """Return the total that the till would show."""
    day = session.business_date
    lines = [
        Taxed(each.price_cents * items[each.code], each.tax_bp_on(day), each.tax_included)
        for each in wanted
    ]
    taxes = zip(lines, tax_by_line(lines), strict=True)
    return sum(line.cents + (0 if line.included else tax) for line, tax in taxes)
