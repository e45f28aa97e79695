"""These commands hand a deal to a seller, take it back, and put its counts right."""

from core import clock
from core.commands import command, note
from core.errors import BadInput, NotAllowed, Refusal, find
from core.money import dollars
from core.questions import ask
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, SECOND_PERSONS
from hall.staff.services.approvals import require_approval, require_role
from sales.cash.services.drawers import drawer_for, drawer_that_took_it, staff_meant
from sessions.selectors.sessions import get_session, require_open
from tickets.breakopens.models import Deal, DealCount
from tickets.breakopens.rules.counts import doubt_about
from tickets.breakopens.selectors.deals import SELLERS, counts, figures_of, get_deal, turns_out
from tickets.breakopens.selectors.events import is_due
from tickets.breakopens.services.books import bring_up_to_date, enter, require_room_for
from tickets.breakopens.shapes import CountCorrection, DealReturn, LateTurn


def require_in_store(deal: Deal) -> None:
    if (turn := turns_out().filter(deal=deal).first()) and turn.drawer:
        who = f"{turn.drawer.staff.name} has {deal}, for {turn.drawer.session.name}"
        raise Refusal("deal_out", f"{who}. It must be returned first.")
    if deal.status == Deal.Status.CLOSED:
        raise Refusal("deal_closed", f"{deal} is closed. Ask a manager if it still holds tickets.")


def _seller_for(deal: Deal, actor: Staff, staff_id: int | None) -> Staff:
    require_in_store(deal)
    if not deal.tickets_left:
        raise Refusal("deal_closed", f"{deal} is sold out. Take another deal.")
    seller = staff_meant(actor, staff_id)
    if not (seller.is_active and seller.holds(*SELLERS)):
        raise BadInput.at("staff_id", f"{seller.name} is not a cashier or a runner.")
    return seller


@command("deal.taken")
def take_deal(
    *, actor: Staff, deal_id: int, session_id: int, staff_id: int | None = None
) -> DealCount:
    """Hand a seller all of a deal's remaining tickets. No money moves until it comes back."""
    deal, session = get_deal(deal_id), require_open(get_session(session_id))
    seller = _seller_for(deal, actor, staff_id)
    if deal.decided_at:
        ask(f"The event prize of {deal} has been won already. Sell the rest of it anyway?")
    elif is_due(deal):
        ask(f"Balls have been called for the event prize of {deal}. Sell more of it anyway?")
    drawer = drawer_for(staff=seller, session=session)
    turn = deal.counts.create(drawer=drawer, at=clock.now(), tickets_before=deal.tickets_left)
    enter(deal, session, f"Taken with {deal.tickets_left:,} tickets", count=turn)
    bring_up_to_date(deal)
    note(serial=deal.serial, seller=seller.username, tickets=turn.tickets_before)
    return turn


def _set_count(
    count: DealCount, what: str, *, before: int, unsold: int, winners_cents: int, reason: str = ""
) -> None:
    """Give a count these figures, and enter the difference from those that it had."""
    deal, drawer = count.deal, count.drawer
    if drawer and unsold > before:
        message = f"Only {before:,} tickets went out, so {unsold:,} cannot come back. Count again."
        raise Refusal("too_many_tickets", message, fields={"unsold": message})
    gone, more_winners = before - unsold - count.gone, winners_cents - count.winners_cents
    require_room_for(deal, more_winners, "winners_cents")
    count.tickets_before, count.unsold, count.winners_cents = before, unsold, winners_cents
    count.save()
    if drawer is None:
        enter(deal, None, what, count=count, reason=reason, missing=gone)
        return
    money = {"sales_cents": gone * deal.plan.price_cents, "winners_cents": more_winners}
    enter(deal, drawer.session, what, count=count, reason=reason, sold=gone, **money)


def _question(count: DealCount) -> None:
    paid = figures_of(count.deal.entries.all()).instants_cents
    if doubt := doubt_about(
        count.deal.plan,
        sold=count.sold,
        unsold=count.unsold or 0,
        winners_cents=count.winners_cents,
        paid_before_cents=paid - count.winners_cents,
    ):
        ask(doubt)


def _end_turn(turn: DealCount, unsold: int, winners_cents: int, reason: str = "") -> None:
    what = f"Returned with {unsold:,} left, and {dollars(winners_cents)} of winners"
    before = turn.tickets_before
    _set_count(turn, what, before=before, unsold=unsold, winners_cents=winners_cents, reason=reason)
    _question(turn)
    bring_up_to_date(turn.deal)
    note(serial=turn.deal.serial, unsold=unsold, winners_cents=winners_cents)


def require_own(actor: Staff, count: DealCount) -> None:
    if not (actor.holds(MANAGER) or (count.drawer and count.drawer.staff_id == actor.id)):
        raise NotAllowed("not_yours", f"Someone else took {count.deal}. Ask a manager.")


@command("deal.returned")
def return_deal(*, actor: Staff, deal_id: int, counted: DealReturn) -> DealCount:
    """Book a seller's sales and winners to their drawer, whether or not it has been counted."""
    deal = get_deal(deal_id)
    turn = turns_out().filter(deal=deal).first()
    if turn is None or counted.count_id not in (None, turn.id):
        raise Refusal("deal_not_out", f"{deal} has been returned already, or was never taken.")
    require_own(actor, turn)
    _end_turn(turn, counted.unsold, counted.winners_cents)
    return turn


@command("deal.entered_late")
def enter_late_turn(
    *, actor: Staff, approver: Staff | None, deal_id: int, late: LateTurn
) -> DealCount:
    """Record a deal that was sold and never entered, as after a power cut, in any session."""
    deal, session = get_deal(deal_id), get_session(late.session_id)
    seller = _seller_for(deal, actor, late.staff_id)
    with drawer_that_took_it(staff=seller, session=session) as drawer:
        turn = deal.counts.create(drawer=drawer, at=clock.now(), tickets_before=deal.tickets_left)
        _end_turn(turn, late.unsold, late.winners_cents, late.reason)
    if seller == actor:
        require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of="Your own count")
    note(seller=seller.username, override=True)
    return turn


@command("deal.count_corrected")
def correct_count(
    *, actor: Staff, approver: Staff | None, count_id: int, right: CountCorrection
) -> DealCount:
    """Put a count right, at any time. The deal's next count then starts from the true figure."""
    count = find(counts(), "such count", id=count_id)
    deal, was_unsold, was_win = count.deal, count.unsold, count.win_cents
    require_own(actor, count)
    if was_unsold is None:
        raise Refusal("deal_out", f"{deal} is still out, so it has no count to put right.")
    if right.winners_cents and not count.drawer:
        raise BadInput.at("winners_cents", "A count in the store pays no winners.")
    if (right.unsold, right.winners_cents) == (was_unsold, count.winners_cents):
        raise BadInput.at("unsold", "Those are the figures on record. Change at least one.")
    _set_count(
        count,
        f"Put right to {right.unsold:,} left, and {dollars(right.winners_cents)} of winners",
        before=count.tickets_before,
        unsold=right.unsold,
        winners_cents=right.winners_cents,
        reason=right.reason,
    )
    following = counts().filter(deal=deal, id__gt=count.id).first()
    changed = [count]
    if following and right.unsold != was_unsold:
        _start_from(following, right.unsold, right.reason)
        changed.append(following)
    if figures_of(deal.entries.all()).missing < 0:
        message = f"That leaves {deal} with more tickets than its counts can account for."
        raise Refusal("too_many_tickets", message, fields={"unsold": message})
    _question(count)
    what = f"Changing the win on {deal} from {dollars(was_win)} to {dollars(count.win_cents)}"
    # Nobody changes alone the cash that they answer for, or what is missing from the store.
    alone = all(each.drawer and each.drawer.staff_id != actor.id for each in changed)
    if actor.holds(MANAGER) and not alone:
        what = what if count.drawer else f"Changing the count of {deal}"
        require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    else:
        require_role(actor=actor, approver=approver, roles=[MANAGER], of=what)
    bring_up_to_date(deal)
    note(serial=deal.serial, unsold=right.unsold, winners_cents=right.winners_cents)
    note(was_unsold=was_unsold, win_cents=count.win_cents, was_win_cents=was_win)
    return count


def _start_from(count: DealCount, tickets: int, reason: str) -> None:
    what = f"It started with {tickets:,}, not {count.tickets_before:,}"
    if count.unsold is None:
        assert count.drawer
        count.tickets_before = tickets
        count.save()
        enter(count.deal, count.drawer.session, what, count=count, reason=reason)
        return
    if count.drawer and count.unsold > tickets:
        message = (
            f"{count.drawer.staff.name} took it next, and brought back {count.unsold:,}. "
            "If that is wrong too, put it right first."
        )
        raise Refusal("too_many_tickets", message, fields={"unsold": message})
    winners = count.winners_cents
    _set_count(
        count, what, before=tickets, unsold=count.unsold, winners_cents=winners, reason=reason
    )
