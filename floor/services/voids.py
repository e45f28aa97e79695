"""Voiding a receipt. It is here because a late one may have raised a prize."""

from collections import Counter
from collections.abc import Iterable

from hall.models import Staff
from hall.runner import command
from sales.models import FloorLine, Sale, SaleLine
from sales.services.voids import record_void
from sales.shapes.sales import VoidPayer
from verification.services.voided_sales import lower_to_true_sales


@command("sale.voided")
def void_sale(
    *,
    actor: Staff,
    receipt: str | int,
    reason: str,
    approver: Staff | None = None,
    paid_from: VoidPayer | None = None,
) -> Sale:
    """Undo a till mistake, whole."""
    sale = record_void(
        actor=actor, approver=approver, receipt=receipt, reason=reason, paid_from=paid_from
    )
    if sale.late:
        lower_to_true_sales(session=sale.session, voided=cents_by_product(sale.lines.all()))
    return sale


def cents_by_product(lines: Iterable[FloorLine | SaleLine]) -> Counter[str]:
    cents: Counter[str] = Counter()
    for line in lines:
        cents[line.product] += line.amount_cents
    return cents
