"""These commands sell raffle tickets, and take them back before the draw."""

from collections.abc import Mapping

from core import clock, commands
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import dollars
from core.questions import ask
from core.words import spoken_day
from hall.backups import numbering
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from ledger import accounts
from ledger.services import Move, post
from refunds.rules import last_day_to_collect
from sales.cash.models.drawers import Drawer
from sales.cash.services.drawers import drawer_for, settle
from sales.till.models.sales import Sale
from sales.till.services.voids import paying_drawer
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import booking_for, get_session, require_open
from tickets.raffles.models import RaffleRound, RaffleSale
from tickets.raffles.rules.plan import MOST_TICKETS_A_SALE
from tickets.raffles.selectors.rounds import get_raffle_sale, get_round, sale_state
from tickets.raffles.shapes import NewRaffleSale, RaffleVoid, RaffleVoided

MOST_LIKELY_BUNDLES = 10


def round_on_sale(session_id: int, code: str) -> RaffleRound:
    held = get_round(session_id, code)
    if not held.is_selling:
        raise Refusal("sales_closed", f"Sales of {held} are closed.")
    return held


def price_of(held: RaffleRound, quantities: Mapping[int, int]) -> tuple[int, int]:
    """Return the number of tickets in some bundles, which are given by size, and their price."""
    prices = {bundle.tickets: bundle.price_cents for bundle in held.plan.bundles}
    if quantities.keys() - prices.keys():
        raise Refusal("not_sold", f"{held} is sold at {held.plan.prices}.")
    tickets = sum(size * quantity for size, quantity in quantities.items())
    cents = sum(prices[size] * quantity for size, quantity in quantities.items())
    if tickets > MOST_TICKETS_A_SALE:
        raise BadInput.at("quantity", f"One sale can have {MOST_TICKETS_A_SALE} tickets at most.")
    if sum(quantities.values()) > MOST_LIKELY_BUNDLES:
        ask(f"That is {tickets} tickets of {held}, for {dollars(cents)}. Is it right?")
    return tickets, cents


def issue(
    held: RaffleRound,
    drawer: Drawer,
    tickets: int,
    cents: int,
    card_reference: str,
    receipt: Sale | None = None,
) -> RaffleSale:
    """Number some tickets. The numbers run on through all of the hall's raffles."""
    held.tickets += tickets
    held.sales_cents += cents
    held.save()
    first = numbering.next_number(numbering.RAFFLE_TICKETS)
    return held.sales.create(
        first_number=first,
        number=first + tickets - 1,
        at=clock.now(),
        drawer=drawer,
        receipt=receipt,
        total_cents=cents,
        card_reference=card_reference,
    )


def strike_out(sale: RaffleSale, reason: str) -> None:
    sale.voided_at, sale.voided_by, sale.void_reason = clock.now(), commands.current().actor, reason
    sale.save()
    sale.round.tickets -= len(sale.numbers)
    sale.round.sales_cents -= sale.total_cents
    sale.round.save()


@command("raffle.sold")
def sell_tickets(*, actor: Staff, session_id: int, code: str, asked: NewRaffleSale) -> RaffleSale:
    """Sell bundles of one size, on a slip of their own."""
    session = require_open(get_session(session_id))
    held = round_on_sale(session_id, code)
    tickets, total = price_of(held, {asked.bundle: asked.quantity})
    if total != asked.total_cents:
        message = f"The total is {dollars(total)}, not {dollars(asked.total_cents)}. Check it."
        raise Refusal("total_changed", message, total_cents=total)
    drawer = drawer_for(staff=actor, session=session)
    sale = issue(held, drawer, tickets, total, asked.card_reference)
    into = accounts.CARD if sale.card_reference else drawer.account
    move = Move(debit=into, credit=accounts.raffle_sales(code), cents=total)
    post(kind="raffle_sale", ref=sale.ref, booking=booking_for(session), moves=[move])
    note(raffles={f"{code}:{asked.bundle}": asked.quantity}, total_cents=total)
    note(first_ticket=sale.first_number)
    return sale


@command("raffle.voided")
def void_tickets(
    *, actor: Staff, approver: Staff | None, ticket: int, asked: RaffleVoid
) -> RaffleVoided:
    """Void or refund the whole sale that this ticket is in. None of its numbers can then win."""
    sale = get_raffle_sale(ticket)
    held = sale.round
    _require_voidable(sale)
    if not (held.is_selling and sale.drawer.staff_id == actor.id and not sale.drawer.closed_at):
        require_role(actor=actor, approver=approver, roles=[MANAGER], of="Refunding raffle tickets")
        note(override=True)
    strike_out(sale, asked.reason)
    drawer = None if sale.card_reference else paying_drawer(sale.drawer, actor, asked.paid_from)
    if drawer:
        account, how = drawer.account, f"from {drawer.staff.name}’s cash"
    elif sale.card_reference:
        account, how = accounts.CARD, "to the card, on the terminal"
    else:
        account, how = accounts.SAFE, "from the safe"
    move = Move(debit=accounts.raffle_sales(held.plan.code), credit=account, cents=sale.total_cents)
    post(kind="raffle_void", ref=sale.ref, booking=booking_for(held.session), moves=[move])
    if drawer and drawer.closed_at:
        settle(drawer)
    note(raffle=held.plan.code, first_ticket=sale.first_number, total_cents=sale.total_cents)
    give_back = f"Give back {dollars(sale.total_cents)} {how}."
    return RaffleVoided(**dict(sale_state(sale)), give_back=give_back)


def _require_voidable(sale: RaffleSale) -> None:
    held, session = sale.round, sale.round.session
    if sale.voided_at:
        raise Refusal("cannot_void", "Those tickets have already been voided or refunded.")
    if held.status == RaffleRound.Status.CANCELLED:
        last_day = last_day_to_collect(session.business_date, session.rules.refund_days)
        if business_date_now() > last_day:
            raise Refusal("cannot_void", f"The last day for a refund was {spoken_day(last_day)}.")
    elif held.status not in RaffleRound.UNDRAWN:
        raise Refusal("cannot_void", f"{held} has been drawn, so its tickets cannot be refunded.")
