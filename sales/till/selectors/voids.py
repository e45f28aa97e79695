"""These selectors say whether a sale can still be voided, and whose cash would pay for that."""

from games.selectors.play import progress_by_product
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from sales.cash.selectors.drawers import drawer_at_hand
from sales.till.models.sales import Sale, SoldAs
from sales.till.selectors.terms import broken_terms
from sales.till.shapes.sales import VoidPayer
from sales.till.ticket_counter import ticket_counter
from sessions.selectors.sessions import offers_of


def why_not_void(sale: Sale) -> str:
    """Return the reason that a sale cannot be voided, or "" if it can."""
    if sale.voided_at:
        return f"Receipt {sale.number} has already been voided."
    if obstacle := _obstacle(sale):
        return f"{obstacle}, so receipt {sale.number} cannot be voided. Use a refund."
    offers = {offer.code: offer for offer in offers_of(sale.session_id)}
    # Voiding a trade-in gives the old cards back, so the player holds as many as before.
    taken = {line.id: line.held for line in sale.lines.all() if line.sold_as != SoldAs.TRADE_IN}
    if broken := broken_terms(offers, sale, taken, still_to_play=offers):
        return f"Receipt {sale.number} cannot be voided yet. {broken.message}"
    return ""


def void_payers(sale: Sale, voider: Staff) -> dict[VoidPayer, str]:
    """List the drawers that could repay the cash of someone else's sale, the likeliest first."""
    drawer = sale.drawer
    if drawer is None or drawer.staff_id == voider.id or sale.late:
        return {}
    theirs = f"{drawer.staff.name}’s drawer"
    if sale.us_cents:
        return {"sellers_drawer": f"{theirs}, which has the U.S. notes"}
    if not sale.cash_cents:
        return {}
    # A manager who has no drawer has no cash of their own to give.
    if voider.holds(MANAGER) and not drawer_at_hand(voider, sale.session):
        return {"sellers_drawer": theirs, "own_drawer": "My drawer"}
    return {"own_drawer": "My drawer", "sellers_drawer": theirs}


def _obstacle(sale: Sale) -> str:
    if any(line.returned for line in sale.lines.all()):
        return "Part of it has been refunded"
    if any(line.traded for line in sale.lines.all()):
        return "Part of it has been traded in"
    if sale.late:  # It is typed after its games, so a mistake in it can only be found after them.
        return f"{sale.session} is closed" if sale.session.closed_at else ""
    if not sale.session.is_open:
        return f"{sale.session} is over"
    if sale.drawer and sale.drawer.closed_at:
        return "The drawer that took it has been counted"
    progress = progress_by_product(sale.session_id)
    for line in sale.lines.all():
        played = progress.get(line.product)
        if played and (played.revealed_since(sale.at) or not played.on_sale):
            return f"Play has begun on {line.name}"
    return ticket_counter().why_not_void(sale)
