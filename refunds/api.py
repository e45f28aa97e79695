"""These routes quote, make and print refunds, and record that a player had to leave."""

from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS
from refunds import services
from refunds.selectors import refunds
from refunds.shapes import (
    Departed,
    HandedBack,
    NewRefund,
    Receipts,
    RefundQuery,
    RefundQuote,
    RefundSlip,
)
from refunds.slip import may_print_original, refund_rows
from sales.printing.delivery import print_slip
from sales.printing.shapes import PrintJob


@api.post("refund-quotes/", CASHIER, MANAGER, once=False)
def quote_refund(request: ApiRequest, body: HandedBack) -> RefundQuote:
    """What these receipts' paper is worth, page by page. It changes nothing."""
    return refunds.quote(body, request.actor)


@api.post("refunds/", CASHIER, MANAGER, status=201)
def make_refund(request: ApiRequest, body: NewRefund) -> RefundSlip:
    """Refund the paper handed back, by the tenders that bought it.

    A manager approves it. If a manager makes it, the chairperson or the paymaster does.
    """
    made = services.make_refund(actor=request.actor, approver=request.approver, asked=body)
    return RefundSlip.of(refunds.get_refund(made.number))


@api.get("refunds/", *OVERSEERS)
def list_refunds(request: ApiRequest, query: RefundQuery) -> list[RefundSlip]:
    """Refunds, the latest first."""
    return [RefundSlip.of(each) for each in refunds.find_refunds(query)[query.rows]]


@api.get("refunds/<int:number>/", CASHIER, *OVERSEERS)
def get_refund(request: ApiRequest, number: int) -> RefundSlip:
    """One refund."""
    return RefundSlip.of(refunds.get_refund(number))


@api.post("refunds/<int:number>/print/", CASHIER, MANAGER, once=False)
@not_repeated
def print_refund(request: ApiRequest, body: PrintJob, number: int) -> None:
    """Print a refund's slip on an ESC/POS printer."""
    refund = refunds.get_refund(number)
    original = body.original and may_print_original(refund, request.actor)
    print_slip(
        printer_id=body.printer_id,
        rows=refund_rows(the_hall(), refund, copy=not original),
        open_drawer=original and bool(refund.drawer_id and refund.cash_cents),
    )


@api.post("departures/", CASHIER, MANAGER, status=201)
def record_departure(request: ApiRequest, body: Receipts) -> Departed:
    """Record that a player has to leave now. A later refund is valued at this moment."""
    return Departed(at=services.record_departure(actor=request.actor, receipts=body.receipts))
