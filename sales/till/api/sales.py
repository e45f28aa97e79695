"""These routes make sales and look up receipts."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CALLER, CASHIER, MANAGER, OVERSEERS, PAYMASTER
from sales.till.selectors.receipts import book_behind, get_sale, lines_of, sale_made_under
from sales.till.selectors.search import find_sales
from sales.till.selectors.voids import void_payers, why_not_void
from sales.till.services.sell import sell
from sales.till.shapes.sales import Attempt, NewTillSale, RecalledReceipt, Receipt, ReceiptQuery


@api.post("sessions/<int:session_id>/sales/", CASHIER, MANAGER, status=201)
def make_sale(request: ApiRequest, body: NewTillSale, session_id: int) -> Receipt:
    """Sell products, packages and raffle tickets, for cash, a card or both.

    Send an Idempotency-Key, and send the same one again if no answer comes: it sells once.
    """
    sale = sell(actor=request.actor, session_id=session_id, **dict(body))
    return Receipt.of(sale, lines_of(sale.id))


@api.get("sale-attempts/<str:key>/", CASHIER, MANAGER)
def get_sale_attempt(request: ApiRequest, key: str) -> Attempt:
    """Whether the sale sent with this Idempotency-Key went through. Asking sells nothing."""
    sale = sale_made_under(key)
    return Attempt(receipt=Receipt.of(sale) if sale else None)


@api.get("receipts/", CASHIER, *OVERSEERS)
def list_receipts(request: ApiRequest, query: ReceiptQuery) -> list[Receipt]:
    """Receipts, the latest first.

    A cashier gets only the last few: all of them would add up to the cash in a drawer.
    """
    rows = query.rows if request.actor.holds(*OVERSEERS) else slice(min(query.limit, 8))
    return [Receipt.of(sale) for sale in find_sales(query)[rows]]


@api.get("receipts/<str:receipt>/", CASHIER, CALLER, PAYMASTER, *OVERSEERS)
def get_receipt(request: ApiRequest, receipt: str) -> RecalledReceipt:
    """One receipt, by its number or its barcode."""
    sale = get_sale(receipt)
    return RecalledReceipt(
        receipt=Receipt.of(sale),
        has_regular_book=not sale.voided_at and (sale.book_seen or bool(book_behind(sale))),
        cannot_void=why_not_void(sale),
        void_payers=void_payers(sale, request.actor),
    )
