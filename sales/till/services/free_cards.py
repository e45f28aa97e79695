"""This command gives cards away."""

from collections.abc import Mapping

from core.commands import command
from hall.staff.models import Staff
from sales.cash.services.drawers import staff_meant
from sales.till.models.sales import Sale
from sales.till.services.sell import sell


@command("cards.given")
def give_cards(
    *,
    actor: Staff,
    session_id: int,
    items: Mapping[str, int],
    reason: str,
    staff_id: int | None = None,
) -> Sale:
    """Give cards away on a receipt for $0, which touches no drawer.

    The paper counts against `staff_id`, the person to whom it was issued.
    """
    sale = sell(actor=None, session_id=session_id, items=items, total_cents=0, free_reason=reason)
    sale.seller, sale.seller_name = staff_meant(actor, staff_id), actor.name
    sale.save(update_fields=["seller", "seller_name"])
    return sale
