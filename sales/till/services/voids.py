"""This service voids a sale that was a mistake at the till."""

from core import clock
from core.commands import note
from core.errors import BadInput, Refusal
from hall.backups.lost_payments import ask_if_paid_back
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from ledger import accounts
from ledger.services import Move, post, reverse
from sales.accounts.services.balances import refresh_devices
from sales.cash.models.drawers import Drawer
from sales.cash.selectors.drawers import drawer_at_hand
from sales.cash.services.drawers import drawer_for, settle
from sales.till.models.sales import Sale
from sales.till.selectors.receipts import get_sale
from sales.till.selectors.voids import void_payers, why_not_void
from sales.till.services.terms import give_back_traded
from sales.till.shapes.sales import VoidPayer
from sales.till.ticket_counter import ticket_counter
from sessions.selectors.sessions import booking_for


def record_void(
    *,
    actor: Staff,
    approver: Staff | None,
    receipt: str | int,
    reason: str,
    paid_from: VoidPayer | None,
) -> Sale:
    """Void a sale, and send its money back the way it came. Call this inside a command."""
    sale = get_sale(receipt)
    if obstacle := why_not_void(sale):
        raise Refusal("cannot_void", obstacle)
    payer = _payer_of(sale, actor, paid_from)
    if sale.drawer:
        ask_if_paid_back([sale.number])
    if sale.late or sale.seller_id != actor.id:
        whose = "a late entry" if sale.late else "someone else's sale"
        require_role(actor=actor, approver=approver, roles=[MANAGER], of=f"Voiding {whose}")
        note(override=True)
    sale.voided_at, sale.voided_by, sale.void_reason = clock.now(), actor, reason
    sale.save(update_fields=["voided_at", "voided_by", "void_reason"])
    give_back_traded(sale)
    ticket_counter().void(sale)
    _give_back_us_notes(sale)
    instead = {sale.drawer.account: payer.account} if sale.drawer and payer else {}
    reverse(kind="void", ref=sale.ref, booking=booking_for(sale.session), instead=instead)
    if sale.drawer and sale.drawer.closed_at:
        settle(sale.drawer)
    refresh_devices(sale.player_id)
    note(session_id=sale.session_id, receipt=sale.number, total_cents=sale.total_cents)
    return sale


def _payer_of(sale: Sale, actor: Staff, paid_from: VoidPayer | None) -> Drawer | None:
    payers = void_payers(sale, actor)
    if not (payers and sale.drawer):
        return sale.drawer
    paid_from = paid_from or next(iter(payers))
    if paid_from not in payers:
        raise BadInput.at("paid_from", f"It must come out of {payers['sellers_drawer']}.")
    note(paid_from=paid_from)
    return paying_drawer(sale.drawer, actor, paid_from)


def paying_drawer(sellers: Drawer, actor: Staff, paid_from: VoidPayer | None) -> Drawer | None:
    """Return the drawer that gives back what the seller's took, or None for the safe."""
    session = sellers.session
    if paid_from == "sellers_drawer":
        return sellers
    if own := drawer_at_hand(actor, session):
        return own
    if actor.holds(MANAGER) and not paid_from:
        return None if sellers.closed_at else sellers
    if session.closed_at:
        raise Refusal("no_drawer", "You have no open drawer to pay from. Ask a manager.")
    return drawer_for(staff=actor, session=session)


def _give_back_us_notes(sale: Sale) -> None:
    """Book the return of the U.S. notes, so that the void is in Canadian cash as the sale was."""
    if sale.us_cents and sale.drawer:
        notes = accounts.us_in_drawer(sale.drawer.id)
        move = Move(debit=sale.drawer.account, credit=notes, cents=sale.us_worth_cents)
        post(kind="us_cash", ref=sale.ref, booking=booking_for(sale.session), moves=[move])
