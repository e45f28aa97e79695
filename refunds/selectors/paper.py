"""These selectors find the paper that can be handed back, and the paper that has been."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q, QuerySet, Sum

from games.models import Game
from refunds.models import RefundLine, ReturnedFace
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import Sale, SaleLine, SoldAs, line_label
from sales.till.selectors.trade_ins import Purchases, cards_held
from sessions.models.catalogue import ProductKind


@dataclass(frozen=True)
class Holding:
    """A holding is the units of one product at one price that have not been refunded."""

    sale: Sale
    sold: SaleLine | None
    product: str
    name: str
    quantity: int
    price_cents: int
    paid_on: Purchases = ()  # Runners' paper has no receipt, and so has none.
    trade_in_fee: bool = False

    @property
    def from_floor(self) -> bool:
        return self.sold is None

    @property
    def shelf(self) -> str:
        """Return the field of `HandedBack` that asks for it."""
        if self.trade_in_fee:
            return "floor_trade_ins"
        return "floor_items" if self.from_floor else "items"


def holdings_of(sales: Sequence[Sale]) -> list[Holding]:
    """List the paper on these receipts in the order that it is refunded, and then runners' paper.

    What costs less after the player's first goes cheapest first. The rest has the dearest first,
    so that someone with a package and a spare book keeps the package.
    """
    by_id = {sale.id: sale for sale in sales}
    lines = list(SaleLine.objects.filter(sale__in=sales).order_by("-unit_cents", "id"))
    for line in lines:
        line.sale = by_id[line.sale_id]
    cards = cards_held(lines)
    first_bought = {line: (cards[line.id] or [(line,)])[-1][0] for line in lines}
    stepped = {each.product for each in first_bought.values() if each.sold_as == SoldAs.LATER}

    def turn(line: SaleLine) -> tuple[int, int]:
        # An amendment may have taken the ordinary price below the one after a player's first.
        first = first_bought[line]
        alone = not first.package and first.sold_as != SoldAs.TRADE_IN
        return (0, first.unit_cents) if alone and line.product in stepped else (1, 0)

    lines.sort(key=turn)
    held = [each for line in lines for each in _holdings_on(line, cards[line.id])]
    books = [line.sale for line in lines if line.kind == ProductKind.REGULAR_BOOK]
    if books:
        held += _sold_on_the_floor(books[0], fees=False)
        held += _sold_on_the_floor(books[0], fees=True)
    return held


def _holdings_on(line: SaleLine, cards: Sequence[Purchases]) -> Iterator[Holding]:
    """Yield a line's cards, the last first. Each is worth all that was paid for it."""
    alike = [(paid_on, len(list(these))) for paid_on, these in groupby(reversed(cards))]
    for paid_on, quantity in alike or [((line,), 0)]:
        cents = sum(each.unit_cents for each in paid_on)
        yield Holding(line.sale, line, line.product, line.name, quantity, cents, paid_on)


def _sold_on_the_floor(book_sale: Sale, *, fees: bool) -> Iterator[Holding]:
    """Yield the runners' paper, or the fees for their trade-ins, that can still be refunded.

    Runners give no receipts, so the limit is what they reported less what has come back. Nobody
    can show which price they paid, so the lowest goes first.
    """
    session = book_sale.session
    reported = FloorLine.objects.filter(report__session=session, report__voided_at=None)
    traded = Q(sold_as=SoldAs.TRADE_IN)
    sold = reported.filter(traded if fees else ~traded).values_list("product", "unit_cents")
    back = RefundLine.objects.filter(refund__session=session, sold=None, trade_in_fee=fees)
    left: Counter[tuple[str, int]] = Counter()
    for rows, sign in ((sold, 1), (back.values_list("product", "price_cents"), -1)):
        for product, cents, quantity in rows.order_by().annotate(Sum("quantity")):
            left[product, cents] += sign * quantity
    for offer in session.offers.all():
        for (product, cents), quantity in sorted(left.items()):
            if product == offer.code and quantity > 0:
                name = line_label(offer.name, SoldAs.TRADE_IN) if fees else offer.name
                yield Holding(book_sale, None, product, name, quantity, cents, trade_in_fee=fees)


def _handed_back(session_id: int) -> QuerySet[RefundLine]:
    return RefundLine.objects.filter(refund__session_id=session_id, trade_in_fee=False)


def returned_paper(session_id: int) -> Counter[str]:
    """Count the paper handed back at refunds, by product code. The hall keeps it as spoiled."""
    lines = _handed_back(session_id).exclude(
        Q(sold__sale__electronic=True) | Q(sold__kind=ProductKind.GOODS)
    )
    return Counter(dict(lines.order_by().values_list("product").annotate(Sum("quantity"))))


def refunded_from_the_floor(session_id: int) -> Counter[str]:
    """Count the refunded paper that was bought from runners, by product code."""
    lines = _handed_back(session_id).filter(sold=None)
    return Counter(dict(lines.order_by().values_list("product").annotate(Sum("quantity"))))


def face_was_refunded(game: Game, perm_id: int | None, number: int | None) -> bool:
    """Tell whether this face was handed back. A perm of None means paper that has none."""
    if number is None:
        return False
    products = game.papers.filter(perm=perm_id).values("product")
    return ReturnedFace.objects.filter(game=game, number=number, product__in=products).exists()
