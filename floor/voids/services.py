"""This command voids a receipt. It is here because a late sale may have raised a prize."""

from collections import Counter
from collections.abc import Iterable

from core.commands import command
from floor.calling.services.side_prizes import take_down_if_cancelled
from hall.staff.models import Staff
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import Sale, SaleLine
from sales.till.services.voids import record_void
from sales.till.shapes.sales import VoidPayer
from sessions.models import ProductKind
from verification.prizes.services.voided_sales import lower_to_true_sales
from verification.side_prizes.services import settle_side_prizes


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
    settle_side_prizes(sale.session)
    take_down_if_cancelled(sale.session)
    return sale


def cents_by_product(lines: Iterable[FloorLine | SaleLine]) -> Counter[str]:
    """Add up the bingo sales on these lines. Goods feed no prize, and are left out."""
    cents: Counter[str] = Counter()
    for line in (each for each in lines if each.kind != ProductKind.GOODS):
        cents[line.product] += line.amount_cents
    return cents
