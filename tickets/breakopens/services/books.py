"""A deal's money moves in only one way: by an entry in its own books, with its ledger transfers."""

from collections.abc import Sequence

from core import clock, commands
from core.errors import Refusal
from core.money import dollars
from ledger import accounts
from ledger.services import Move, post
from progressives.models import PotMove
from progressives.services import ticket_moves
from sales.cash.services.drawers import settle
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for
from tickets.breakopens.models import Deal, DealCount, DealEntry
from tickets.breakopens.selectors.deals import figures_of
from tickets.breakopens.selectors.types import pots_to_feed


def enter(
    deal: Deal,
    session: BingoSession | None,
    what: str,
    *,
    count: DealCount | None = None,
    reason: str = "",
    **changes: int,
) -> DealEntry:
    """Write an entry, and post what it changes in sales and prizes."""
    running, booking = commands.current(), booking_for(session)
    entry = deal.entries.create(
        count=count,
        session=session,
        business_date=booking.business_date,
        at=clock.now(),
        entry_number=running.number,
        actor=running.actor,
        what=what,
        reason=reason,
        **changes,
    )

    def transfer(kind: str, debit: str, credit: str, cents: int) -> None:
        move = Move(debit=debit, credit=credit, cents=cents)
        post(kind=kind, ref=f"deal:{deal.id}", booking=booking, moves=[move])

    prizes = accounts.break_open_prizes(deal.plan.code)
    transfer("deal_prize", prizes, accounts.PRIZES_OWED, entry.slips_cents + entry.event_cents)
    if drawer := count.drawer if count else None:
        sales = accounts.break_open_sales(deal.plan.code)
        transfer("deal_sales", drawer.account, sales, entry.sales_cents)
        transfer("deal_winners", prizes, drawer.account, entry.winners_cents)
        if drawer.closed_at:  # It has been counted, so this changes its cash over or short.
            settle(drawer)
    return entry


def enter_pot_move(deal: Deal, session: BingoSession, what: str, move: PotMove) -> None:
    deal.pot_moves.create(move=move, session=session)
    cents = move.added_cents + move.guarantee_cents
    enter(deal, session, f"{what}: {move.pot.name}", pots_cents=cents)


def standing_pot_moves(deal: Deal, kind: PotMove.Kind) -> list[PotMove]:
    ties = deal.pot_moves.filter(move__kind=kind, move__undone_by=None, move__undoes=None)
    return [tie.move for tie in ties.select_related("move__pot")]


def require_room_for(deal: Deal, cents: int, field: str) -> None:
    """Refuse instant winners that would take the deal past its prize total."""
    paid = figures_of(deal.entries.all()).instants_cents
    if paid + cents > deal.plan.prizes_cents:
        message = (
            f"That would make {dollars(paid + cents)} of winners, but {deal} holds only "
            f"{dollars(deal.plan.prizes_cents)}. Add them up again, or ask a manager."
        )
        raise Refusal("too_many_winners", message, fields={field: message})


def bring_up_to_date(deal: Deal) -> None:
    """Work out the deal's status from its counts, and add or take back its steps to suit."""
    counts = list(deal.counts.select_related("drawer__session"))
    last = counts[-1]
    deal.tickets_left = last.tickets_before if last.unsold is None else last.unsold
    sold = any(count.sold for count in counts)
    if last.unsold is None:
        deal.status = Deal.Status.OUT
    elif deal.withdrawn_on or not (deal.tickets_left or (sold and deal.event_undecided)):
        deal.status = Deal.Status.CLOSED
    elif deal.tickets_left == deal.plan.ticket_count:
        deal.status = Deal.Status.IN_STOCK
    else:
        deal.status = Deal.Status.OPEN
    deal.save()
    if deal.plan.steps:
        _follow_sell_out(deal, counts)


def _follow_sell_out(deal: Deal, counts: Sequence[DealCount]) -> None:
    steps = standing_pot_moves(deal, PotMove.Kind.DEAL_STEP)
    emptied = [count.drawer for count in counts if count.sold and count.unsold == 0]
    if emptied and (drawer := emptied[0]):
        pots = pots_to_feed()
        for step in deal.plan.steps:
            pot = pots.get(step.pot)
            if pot and pot not in [move.pot for move in steps]:
                booking = booking_for(drawer.session)
                move = ticket_moves.add_step(pot, step.step_cents, booking, f"{deal} sold out.")
                enter_pot_move(deal, drawer.session, "Step", move)
        return
    for made in steps:
        # A step that has been won or announced stays, and is not added again at the true sell-out.
        if ticket_moves.can_take_back(made):
            session = deal.pot_moves.get(move=made).session
            move = ticket_moves.take_back(made, booking_for(session), f"{deal} had not sold out.")
            enter_pot_move(deal, session, "Step taken back", move)
