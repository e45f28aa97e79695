"""This module lays out the slip that a player signs for a refund."""

from collections.abc import Iterator

from core import clock
from core.money import dollars
from core.words import short_date
from hall.details.models import Hall
from hall.staff.models import Staff
from refunds.models import Refund, RefundLine
from refunds.rules import refund_code
from sales.printing.receipt import ORIGINAL_WITHIN
from sales.printing.slips import RULE, Row, letterhead, local_time


def may_print_original(refund: Refund, staff: Staff) -> bool:
    return refund.made_by_id == staff.id and clock.now() - refund.at <= ORIGINAL_WITHIN


def refund_rows(hall: Hall, refund: Refund, *, copy: bool) -> list[Row]:
    lines = list(refund.lines.all())
    receipts = ", ".join(dict.fromkeys(str(line.sale.number) for line in lines))
    return [
        *([Row("stamp", "COPY")] if copy else []),
        *letterhead(hall, refund.at if copy else None),
        RULE,
        Row("title", f"Refund {refund.number}"),
        Row("centre", str(refund.session)),
        RULE,
        *(row for line in lines for row in _paper(line)),
        RULE,
        *_payment(refund),
        RULE,
        Row("line", "Receipts" if "," in receipts else "Receipt", receipts),
        Row("line", "Paid", local_time(hall, refund.at)),
        Row("line", "Valued at", local_time(hall, refund.valued_at)),
        Row("line", "Last day to collect", short_date(refund.last_day)),
        Row("line", "Made by", refund.made_by.name),
        Row("line", "Approved by", refund.approved_by.name),
        Row("line", f"Reason: {refund.reason}"),
        *([Row("line", f"Exception: {refund.exception}")] if refund.exception else []),
        Row("signature", "Received by the player"),
        Row("barcode", refund_code(refund.number)),
        Row("centre", "Keep this slip with the returned paper."),
    ]


def _paper(line: RefundLine) -> Iterator[Row]:
    yield Row("line", f"{line.quantity} × {line.name}", dollars(line.amount_cents))
    if len(line.unplayed) < line.pages:
        yield Row("note", f"{len(line.unplayed)} of {line.pages} pages unplayed")
        yield Row("note", f"{dollars(line.unit_cents)} each, of {dollars(line.price_cents)} paid")
    if line.tax_cents and line.tax_included:
        yield Row("note", f"Includes {dollars(line.tax_cents)} of tax")
    elif line.tax_cents:
        yield Row("line", "Tax on that", dollars(line.tax_cents))
    if line.from_floor:
        yield Row("note", "Bought from a runner")


def _payment(refund: Refund) -> Iterator[Row]:
    yield Row("total", "Refund", dollars(refund.total_cents))
    for label, cents in (
        ("Cash rounding", refund.rounding_cents),
        ("To your account", refund.balance_cents),
        (f"To your card {refund.card_reference}", refund.card_cents),
        ("Cash" if refund.drawer_id else "Cash, from the safe", refund.cash_cents),
    ):
        if cents:
            yield Row("line", label, dollars(cents))
