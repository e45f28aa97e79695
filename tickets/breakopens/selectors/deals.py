"""These selectors read deals, and add up their entries."""

from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet

from core.errors import NotFound, find
from hall.backups import numbering
from hall.staff.roles import CASHIER, MANAGER, RUNNER
from sessions.models import BingoSession
from tickets.breakopens.models import Deal, DealCount, DealEntry
from tickets.breakopens.shapes import (
    DealCountState,
    DealFigures,
    DealSlipState,
    DealState,
    SessionBreakOpens,
)

SELLERS = (CASHIER, RUNNER, MANAGER)


def get_deal(deal_id: int) -> Deal:
    return find(Deal.objects.all(), "such deal", id=deal_id)


def deal_with_serial(serial: str) -> Deal:
    serial = serial.strip().upper()
    if serial.isprintable() and (deal := Deal.objects.filter(serial=serial).first()):
        return deal
    advice = "Check the serial on the box, or ask a manager to receive it."
    if numbering.restores():
        advice += " The hall was restored from a backup, so its delivery may have been lost."
    raise NotFound("not_found", f"No deal has the serial {serial[:40]}. {advice}")


def open_deals() -> QuerySet[Deal]:
    """Return the deals that are out, part sold, or waiting for their event to be decided."""
    return Deal.objects.filter(status__in=(Deal.Status.OUT, Deal.Status.OPEN))


def counts() -> QuerySet[DealCount]:
    return DealCount.objects.select_related("deal", "drawer__staff", "drawer__session")


def turns_out() -> QuerySet[DealCount]:
    return counts().filter(deal__status=Deal.Status.OUT, unsold=None)


def still_out(session: BingoSession) -> list[str]:
    """Say who has each deal that is out in this session."""
    turns = turns_out().filter(drawer__session=session)
    return [f"{turn.drawer.staff.name} has {turn.deal}" for turn in turns if turn.drawer]


def figures_of(entries: Iterable[DealEntry]) -> DealFigures:
    totals = DealFigures()
    for entry in entries:
        totals.sold += entry.sold
        totals.missing += entry.missing
        totals.sales_cents += entry.sales_cents
        totals.winners_cents += entry.winners_cents
        totals.slips_cents += entry.slips_cents
        totals.event_cents += entry.event_cents
        totals.pots_cents += entry.pots_cents
    costs = totals.instants_cents + totals.event_cents + totals.pots_cents
    totals.win_cents = totals.sales_cents - costs
    return totals


def session_break_opens(session: BingoSession) -> SessionBreakOpens:
    totals = figures_of(DealEntry.objects.filter(session=session))
    return SessionBreakOpens(totals=totals, out=still_out(session))


def count_state(count: DealCount) -> DealCountState:
    drawer = count.drawer
    return DealCountState(
        id=count.id,
        at=count.at,
        session_id=drawer.session_id if drawer else None,
        session=str(drawer.session) if drawer else "",
        staff_id=drawer.staff_id if drawer else None,
        seller=drawer.staff.name if drawer else "",
        tickets_before=count.tickets_before,
        unsold=count.unsold,
        winners_cents=count.winners_cents,
        sold=count.sold,
        win_cents=count.win_cents,
    )


def deal_states(these: QuerySet[Deal]) -> list[DealState]:
    found = these.prefetch_related("entries", "slips__prize", Prefetch("counts", counts()))
    return [_state(deal) for deal in found]


def deal_state(deal_id: int) -> DealState:
    return deal_states(Deal.objects.filter(id=get_deal(deal_id).id))[0]


def _state(deal: Deal) -> DealState:
    totals = figures_of(deal.entries.all())
    slips = [
        DealSlipState(
            number=slip.prize.number,
            amount_cents=slip.prize.amount_cents,
            status=slip.prize.status,
            for_event=slip.for_event,
        )
        for slip in deal.slips.all()
    ]
    return DealState.model_validate(
        {
            "id": deal.id,
            "serial": deal.serial,
            "name": str(deal),
            "settings": deal.plan,
            "status": deal.status,
            "received_on": deal.received_on,
            "tickets_left": deal.tickets_left,
            "prizes_left_cents": deal.plan.prizes_cents - totals.instants_cents,
            "totals": totals,
            "game_id": deal.game_id,
            "result": deal.result,
            "counts": [count_state(count) for count in deal.counts.all()],
            "slips": slips,
        }
    )
