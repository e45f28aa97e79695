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
    """No drawer is touched. The paper counts against whoever was issued it: `staff_id`."""
    sale = sell(actor=None, session_id=session_id, items=items, total_cents=0, free_reason=reason)
    sale.seller, sale.seller_name = staff_meant(actor, staff_id), actor.name
    sale.save(update_fields=["seller", "seller_name"])
    return sale
