"""These commands receive deals, count them in the store, and take them off sale."""

from collections.abc import Sequence

from core import clock
from core.commands import command, note
from core.errors import Refusal
from core.money import dollars
from core.questions import ask
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from sessions.selectors.schedule import business_date_now
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors.deals import figures_of, get_deal
from tickets.breakopens.selectors.types import get_ticket_type
from tickets.breakopens.services.books import bring_up_to_date, enter
from tickets.breakopens.services.selling import require_in_store
from tickets.breakopens.shapes import DealStoreCount


@command("deals.received")
def receive_deals(*, actor: Staff | None, ticket_type: str, serials: Sequence[str]) -> list[Deal]:
    held = get_ticket_type(ticket_type)
    if held.plan.retired:
        raise Refusal("type_retired", f"{held.plan.name} is retired. Bring it back first.")
    deals = []
    for serial in serials:
        if other := Deal.objects.filter(serial=serial).first():
            twice = "is in the list twice" if other in deals else f"is on record already: {other}"
            message = f"The serial {serial} {twice}. Check the box."
            raise Refusal("serial_taken", message, fields={"serials": message})
        deals.append(
            held.deals.create(
                frozen_settings=held.settings,
                serial=serial,
                received_on=business_date_now(),
                tickets_left=held.plan.ticket_count,
            )
        )
    note(code=ticket_type, serial=list(serials))
    return deals


@command("deal.removed")
def remove_deal(*, actor: Staff, deal_id: int) -> None:
    """Remove a deal that was received by mistake. The audit trail keeps its serial."""
    deal = get_deal(deal_id)
    if deal.counts.exists():
        raise Refusal("in_use", f"{deal} has been taken or counted. Close it instead.")
    note(code=deal.plan.code, serial=deal.serial)
    deal.delete()


@command("deal.counted")
def count_in_store(
    *, actor: Staff, approver: Staff | None, deal_id: int, counted: DealStoreCount
) -> Deal:
    """Record what a deal holds. Any tickets that are missing, and any close, need a witness."""
    deal = get_deal(deal_id)
    require_in_store(deal)
    missing = deal.tickets_left - counted.tickets
    if missing + figures_of(deal.entries.all()).missing < 0:
        message = (
            f"The books have {deal.tickets_left:,} tickets in {deal}. If it holds more, put the "
            "last seller's count right."
        )
        raise Refusal("too_many_tickets", message, fields={"tickets": message})
    if counted.close and deal.event_undecided and deal.tickets_left < deal.plan.ticket_count:
        ask(f"Players hold tickets of {deal}, and its event prize is not decided. Close it?")
    if missing or counted.close:
        what = f"Closing {deal}" if counted.close else f"Counting {deal}"
        if missing > 0:
            what += f" with {dollars(missing * deal.plan.price_cents)} of tickets missing"
        require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    count = deal.counts.create(
        at=clock.now(), tickets_before=deal.tickets_left, unsold=counted.tickets
    )
    what = f"{'Closed' if counted.close else 'Counted'} with {counted.tickets:,} left"
    enter(deal, None, what, count=count, reason=counted.reason, missing=missing)
    if counted.close:
        deal.withdrawn_on, deal.withdrawn_reason = business_date_now(), counted.reason
    bring_up_to_date(deal)
    note(serial=deal.serial, tickets=counted.tickets, missing=missing, closed=counted.close)
    return deal


@command("deal.reopened")
def reopen_deal(*, actor: Staff, deal_id: int) -> Deal:
    deal = get_deal(deal_id)
    if not deal.withdrawn_on:
        raise Refusal("not_withdrawn", f"{deal} was not taken off sale by a manager.")
    deal.withdrawn_on, deal.withdrawn_reason = None, ""
    enter(deal, None, "Put back on sale")
    bring_up_to_date(deal)
    note(serial=deal.serial)
    return deal
