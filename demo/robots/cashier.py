"""This is the robot cashier, who sells, voids and refunds at the till."""

from collections import Counter

from django.db.models import QuerySet

from demo.robots.cast import Cast
from demo.robots.orders import Shelf, make_order, second_order, shelf_of
from demo.robots.witness import Order
from floor.voids.services import void_sale
from games.models import Game
from games.selectors.play import Progress, progress_by_product
from refunds.services import make_refund
from refunds.shapes import NewRefund
from sales.till.models.sales import Sale, SaleLine, SoldAs
from sales.till.selectors.terms import lines_of_player
from sales.till.selectors.voids import why_not_void
from sales.till.services.sell import sell
from sessions.models import BingoSession, ProductKind
from verification.claims.models import Claim

USUAL_PLAYERS = 70
SLIP_CHANCE = 0.02  # This share of sales is rung up wrongly, and voided.
LEAVING_CHANCE = 0.05  # This is the chance that a player leaves before each game.
STAYING_CHANCE = 0.5
PLAYERS_A_LATECOMER = 8


def _has_play_left(progress: Progress) -> bool:
    if progress.is_ticket:
        return progress.on_sale
    return any(game.status in Game.TO_COME and not game.started_at for game in progress.games)


class Cashier:
    def __init__(self, cast: Cast, players: int = USUAL_PLAYERS) -> None:
        self.cast, self.actor, self.players = cast, cast.cashier, players

    def house(self, session: BingoSession) -> int:
        """Return how many customers the till will serve before the first game."""
        evening = 1.2 if session.session_type.code == "evening" else 1
        return round(self.players * evening * self.cast.dice("house", session.id).uniform(0.8, 1.2))

    def served(self, session: BingoSession) -> int:
        return self._bingo_sales(session).filter(first_sale=None).count()

    def _bingo_sales(self, session: BingoSession) -> QuerySet[Sale]:
        return session.sales.filter(seller=self.actor).exclude(lines__kind=ProductKind.GOODS)

    def serve(self, session: BingoSession, customers: int = 1) -> None:
        shelf, first = shelf_of(session), self.served(session)
        for place in range(first, first + customers):
            if order := make_order(shelf, self.cast.dice("order", session.id, place)):
                sale = self._ring_up(session, order, place)
                again = self.cast.dice("comes back", session.id, place)
                if more := second_order(shelf, order, sale.number, again):
                    sale = self._ring_up(session, more, place)
                slipped = self.cast.dice("void", session.id, place).random() < SLIP_CHANCE
                if slipped and not why_not_void(sale):
                    void_sale(actor=self.actor, receipt=sale.number, reason="Rung up wrongly.")
                    self.cast.witness.voided(self.actor, sale.number)

    def serve_latecomers(self, session: BingoSession) -> None:
        """Sell each book that goes on sale late, as soon as it is on sale."""
        sold = SaleLine.objects.filter(sale__session=session).values("product")
        waiting = session.offers.exclude(on_sale_from=None).exclude(code__in=sold)
        for book in waiting.filter(needs_book=False):
            if book.code not in shelf_of(session).offers:
                continue
            shelf, first = Shelf({book.code: book}, [], session.rules), self.served(session)
            for place in range(first, first + self.players // PLAYERS_A_LATECOMER + 1):
                if order := make_order(shelf, self.cast.dice("order", session.id, place)):
                    self._ring_up(session, order, place)

    def refund_unmarked_cards(self, game: Game) -> None:
        """After a bingo in a pre-call, refund one player who had yet to mark their cards."""
        refunds = game.session.rules.bingo_in_precall == "stop_and_refund_unmarked_cards"
        if not (refunds and game.won_in_precall):
            return
        shown = Claim.objects.filter(part__game=game).values_list("receipts", flat=True)
        lines = SaleLine.objects.filter(
            sale__session=game.session_id,
            sale__seller=self.actor,
            sale__voided_at=None,
            product__in=game.products,
            returned=0,
            traded=0,
            sale__first_sale=None,
        ).exclude(sale__number__in=[number for numbers in shown for number in numbers])
        if line := lines.exclude(kind="regular_book").order_by("id").first():
            self._refund([line.sale.number], {line.product: line.held}, "The cards were unmarked.")

    def refund_a_leaver(self, session: BingoSession, before: Game) -> None:
        """Now and then, refund all the unplayed paper of a player who goes home.

        One who bought more at a lower price may stay, and hand back only one.
        """
        dice = self.cast.dice("leaver", before.id, before.status)
        if dice.random() >= LEAVING_CHANCE:
            return
        sales = list(self._bingo_sales(session).filter(voided_at=None))
        lines = lines_of_player([dice.choice(sales)]) if sales else []
        progress = progress_by_product(session.id)
        items: Counter[str] = Counter()
        for line in lines:
            if line.held and _has_play_left(progress[line.product]):
                items[line.product] += line.held
        paid_for = any(line.unit_cents for line in lines if line.product in items)
        if not paid_for or any(line.returned for line in lines):
            return
        receipts = sorted({line.sale.number for line in lines})
        needed = {code for offer in session.offers.all() for code in offer.needed}
        spare = {line.product for line in lines if line.held and line.sold_as == SoldAs.LATER}
        if (spare := spare & items.keys() - needed) and dice.random() < STAYING_CHANCE:
            self._refund(receipts, {min(spare): 1}, "It was one too many to daub.")
        else:
            self._refund(receipts, items, "The player felt ill.")

    def _refund(self, receipts: list[int], items: dict[str, int], reason: str) -> None:
        asked = NewRefund(receipts=list(map(str, receipts)), items=items, reason=reason)
        make_refund(actor=self.actor, approver=self.cast.manager, asked=asked)
        self.cast.witness.refunded(self.actor, receipts, items)

    def _ring_up(self, session: BingoSession, order: Order, place: int) -> Sale:
        sale = sell(
            actor=self.actor,
            session_id=session.id,
            items=order.items,
            packages=order.packages,
            trade_ins=order.trade_ins,
            book_receipt=order.earlier,
            total_cents=order.total_cents,
            cash_cents=order.tendered_cents,
            card_cents=order.card_cents,
            card_reference=f"P{session.id}-{place}",
        )
        self.cast.witness.sold(self.actor, sale.number, order)
        return sale
