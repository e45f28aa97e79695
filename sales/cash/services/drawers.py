"""These services open drawers, move cash between them and count them."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db.models import QuerySet

from core import clock
from core.commands import command, note
from core.errors import BadInput, NotAllowed, Refusal, find
from core.money import dollars
from core.prepared import prepared
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, OVERSEERS, SECOND_PERSONS
from hall.staff.selectors import people
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Move, post
from sales.cash.models.drawers import CashCount, CashMove, Drawer
from sales.cash.rules.cash import worth
from sales.cash.selectors.drawers import COUNT, OVER_SHORT, drawer_open_to, expected_in
from sales.cash.services.us_cash import count_drawer_notes
from sales.till.services import doubts
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for, get_session

Kind = CashMove.Kind


@prepared
def _open_drawers(staff_id: int, session_id: int) -> QuerySet[Drawer]:
    return Drawer.objects.filter(staff_id=staff_id, session_id=session_id, closed_at=None)


def drawer_for(*, staff: Staff, session: BingoSession) -> Drawer:
    """Return this person's open drawer, and open one with no float if they have none.

    Call this inside a command.
    """
    if found := _open_drawers(staff.id, session.id):
        return found[0]
    return Drawer.objects.create(staff=staff, session=session, opened_at=clock.now())


def staff_meant(actor: Staff, staff_id: int | None) -> Staff:
    """Return the person whom the actor is acting for. Only a manager acts for someone else."""
    if staff_id in (None, actor.id):
        return actor
    if not actor.holds(MANAGER):
        raise NotAllowed("not_yours", "That is someone else's cash. Ask a manager.")
    return find(people(), "such person", id=staff_id)


@contextmanager
def drawer_that_took_it(*, staff: Staff, session: BingoSession) -> Iterator[Drawer]:
    """Yield the drawer for an entry that is made after the event.

    If that drawer has been counted, the entry changes its cash over or short.
    """
    theirs = Drawer.objects.filter(staff=staff, session=session)
    counted = None if theirs.filter(closed_at=None).exists() else theirs.last()
    if counted is None:
        yield drawer_for(staff=staff, session=session)
        return
    # The drawer is reopened while the entry is made, so that `drawer_for` finds it too.
    theirs.filter(id=counted.id).update(closed_at=None)
    yield counted
    counted.save(update_fields=["closed_at"])
    settle(counted)


def settle(drawer: Drawer) -> None:
    """Book whatever is left on a counted drawer's account as its holder's shortage or overage."""
    short = Move(
        debit=accounts.over_short(drawer.staff_id),
        credit=drawer.account,
        cents=balance(drawer.account),
    )
    post(kind=OVER_SHORT, ref=drawer.account, booking=booking_for(drawer.session), moves=[short])


@command("cash.moved")
def move_cash(
    *,
    actor: Staff,
    approver: Staff | None = None,
    session_id: int,
    kind: str,
    amount_cents: int,
    staff_id: int | None = None,
    to_staff_id: int | None = None,
    before_count: bool = False,
) -> CashMove:
    """Record a float, a drop or a transfer.

    An amount is never refused for being more than a drawer holds, because that would give the
    drawer's total away before its blind count.
    """
    session, holder = get_session(session_id), staff_meant(actor, staff_id)
    receiver = _receiver(kind, holder, to_staff_id)
    giver = None if kind == Kind.FLOAT else holder
    if not before_count:
        _require_open_drawers(session, giver, receiver)
    elif not session.drawers.filter(staff__in=[holder, receiver or holder]).exclude(closed_at=None):
        raise BadInput.at("before_count", f"They have not counted in {session}. Check the session.")
    doubts.question_cash_move(
        actor=actor, session=session, kind=kind, cents=amount_cents, giver=giver, receiver=receiver
    )
    witness = None
    if not actor.holds(MANAGER) or (before_count and actor in (giver, receiver)):
        what = f"A {kind} of {dollars(amount_cents)}"
        witness = require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)

    def drawer_of(staff: Staff | None) -> AbstractContextManager[Drawer | None]:
        if staff and before_count:
            return drawer_that_took_it(staff=staff, session=session)
        return nullcontext(drawer_for(staff=staff, session=session) if staff else None)

    booking = booking_for(session)
    with drawer_of(giver) as source, drawer_of(receiver) as target:
        moved = CashMove.objects.create(
            kind=kind,
            from_drawer=source,
            to_drawer=target,
            amount_cents=amount_cents,
            at=clock.now(),
            business_date=booking.business_date,
            actor=actor,
            witness=witness,
        )
        debit, credit = (each.account if each else accounts.SAFE for each in (target, source))
        move = Move(debit=debit, credit=credit, cents=amount_cents)
        post(kind=kind, ref=f"cash:{moved.id}", booking=booking, moves=[move])
    note(kind=kind, amount_cents=amount_cents, source=credit, target=debit)
    if before_count:
        note(override=True)
    return moved


def _require_open_drawers(
    session: BingoSession, giver: Staff | None, receiver: Staff | None
) -> None:
    """Refuse a move that needs a drawer which is not open.

    Until the session is closed, the receiver needs none, because the move opens one.
    """
    for staff in (giver, receiver if session.closed_at else None):
        if staff and not _open_drawers(staff.id, session.id):
            counted = session.drawers.filter(staff=staff).exists()
            advice = (
                "If this happened before their count, a manager can record it as that."
                if counted
                else "Check the person and the session, or record their float or sales first."
            )
            raise Refusal("no_drawer", f"{staff} has no open drawer in {session.name}. {advice}")


def _receiver(kind: str, holder: Staff, to_staff_id: int | None) -> Staff | None:
    if kind != Kind.TRANSFER:
        if to_staff_id:
            raise BadInput.at("to_staff_id", "Only a transfer goes to another person.")
        return holder if kind == Kind.FLOAT else None
    if to_staff_id in (None, holder.id):
        raise BadInput.at("to_staff_id", "Choose the other person, who takes the cash.")
    return find(people().filter(is_active=True), "such person", id=to_staff_id)


@command("drawer.counted")
def count_drawer(
    *,
    actor: Staff,
    approver: Staff | None = None,
    drawer_id: int,
    pieces: Mapping[str, int],
    remark: str = "",
    us_cents: int = 0,
) -> CashCount:
    """Record a drawer's count.

    The cash goes to the safe, and any difference is booked against the drawer's holder.
    """
    drawer = drawer_open_to(actor, drawer_id, [MANAGER])
    doubts.question_drawer_count(actor, drawer, pieces, us_cents)
    earlier = drawer.counts.last()
    witness = None
    # Whoever can read the books cannot count blind, so someone watches them instead.
    if actor.id == drawer.staff_id and (earlier or actor.holds(*OVERSEERS)):
        what = f"{'A recount' if earlier else 'Your own count'} of {dollars(worth(pieces))}"
        witness = require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    if earlier:
        note(recount=True)
    count = drawer.counts.create(
        pieces=pieces,
        counted_cents=worth(pieces),
        expected_cents=expected_in([drawer])[drawer.account],
        blind=not earlier and not actor.holds(*OVERSEERS),
        remark=remark,
        at=clock.now(),
        actor=actor,
        witness=witness,
    )
    found = count.counted_cents - (earlier.counted_cents if earlier else 0)
    move = Move(debit=accounts.SAFE, credit=drawer.account, cents=found)
    post(kind=COUNT, ref=f"count:{count.id}", booking=booking_for(drawer.session), moves=[move])
    settle(drawer)
    count_drawer_notes(actor=actor, drawer=drawer, us_cents=us_cents)
    drawer.closed_at = drawer.closed_at or clock.now()
    drawer.save()
    note(
        session_id=drawer.session_id,
        drawer=drawer.id,
        counted_cents=count.counted_cents,
        over_cents=count.over_cents,
    )
    return count
