from collections.abc import Mapping

from hall.models import Staff
from hall.runner import command
from sales.models import Sale
from sales.services.drawers import staff_meant
from sales.services.sell import sell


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
