from hall import clock
from hall.errors import Refusal
from hall.models import Staff
from hall.roles import MANAGER
from hall.runner import command, note
from hall.services.approvals import require_role
from ledger.services import reverse
from sales.models import Sale
from sales.selectors.receipts import get_sale
from sales.selectors.voids import why_not_void
from sales.services.balances import touch
from sales.services.drawers import settle
from sessions.selectors.sessions import booking_for


@command("sale.voided")
def void_sale(
    *, actor: Staff, receipt: str | int, reason: str, approver: Staff | None = None
) -> Sale:
    """Undo a till mistake, whole. The money goes back the way it came, from the same drawer."""
    sale = get_sale(receipt)
    if obstacle := why_not_void(sale):
        raise Refusal("cannot_void", obstacle)
    if sale.late or sale.seller_id != actor.id:
        whose = "a late entry" if sale.late else "someone else's sale"
        require_role(actor=actor, approver=approver, roles=[MANAGER], of=f"Voiding {whose}")
        note(override=True)
    sale.voided_at, sale.voided_by, sale.void_reason = clock.now(), actor, reason
    sale.save(update_fields=["voided_at", "voided_by", "void_reason"])
    reverse(kind="void", ref=sale.ref, booking=booking_for(sale.session))
    if sale.drawer and sale.drawer.closed_at:
        settle(sale.drawer)
    touch(sale.player_id)
    note(session_id=sale.session_id, receipt=sale.number, total_cents=sale.total_cents)
    return sale
