"""These commands follow paper from its delivery to the floor, and back."""

from collections.abc import Callable

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.questions import ask
from games.selectors.paper import get_perm
from hall import likely
from hall.staff.models import Staff
from hall.staff.selectors import people
from sales.stock.models.stock import Lot, PaperCount, PaperMove
from sales.stock.rules import Run, shared, size, spelled, without
from sales.stock.selectors.stock import get_lot, lots, whereabouts
from sales.stock.shapes.stock import Delivery, Handover
from sessions.models import BingoSession, Product
from sessions.selectors.sessions import get_session

Kind = PaperMove.Kind


@command("paper.delivered")
def take_delivery(*, actor: Staff | None, delivery: Delivery) -> Lot:
    product = find(Product.objects.exclude(kind="goods"), "such product", code=delivery.product)
    if delivery.perm_id:
        perm = get_perm(delivery.perm_id)
        for name in ("first_face", "last_face"):
            face = getattr(delivery, name)
            if face is not None and not perm.first_number <= face <= perm.last_number:
                faces = f"{perm.first_number} to {perm.last_number}"
                raise BadInput.at(name, f"The faces of {perm.name} run from {faces}.")
    for earlier in lots().filter(product=product.code, serial__iexact=delivery.serial):
        if twice := shared([earlier.run], [delivery.run]):
            raise BadInput.at(
                "first_number", f"Numbers {spelled(twice)} of {earlier} were already delivered."
            )
    _question_run(delivery.run, likely.LARGEST_DELIVERY, f"{product.name} in one delivery")
    facts = delivery.model_dump() | {"colour": delivery.colour or ""}
    lot = Lot.objects.create(product_name=product.name, **facts)
    return _move(actor, lot, Kind.DELIVERED, lot.run)


@command("paper.issued")
def issue_paper(
    *, actor: Staff | None, session_id: int, lot_id: int, staff_id: int, run: Run
) -> Lot:
    """Issue a run of paper to a seller.

    Numbers that someone else already has are accepted and then flagged, because either entry may be
    the wrong one.
    """
    lot, session, holder = get_lot(lot_id), get_session(session_id), _holder(staff_id)
    if session.status == BingoSession.Status.CLOSED:
        raise Refusal("session_over", f"{session} is closed.")
    if not session.offers.filter(code=lot.product).exists():
        raise Refusal("not_sold", f"{session.name} does not sell {lot.product_name}.")
    if without([run], [lot.run]):
        raise BadInput.at("last_number", f"{lot} is numbered {spelled([lot.run])}.")
    if twice := shared(whereabouts(lot.moves.all()).out[session.id, holder.id], [run]):
        raise BadInput.at("first_number", f"{holder} already has numbers {spelled(twice)}.")
    _question_run(run, likely.LARGEST_PILE, f"{lot.product_name} for {holder}")
    return _move(actor, lot, Kind.ISSUED, run, session, holder)


@command("paper.returned")
def return_paper(
    *, actor: Staff | None, session_id: int, lot_id: int, staff_id: int, run: Run
) -> Lot:
    lot, session, holder = get_lot(lot_id), get_session(session_id), _holder(staff_id)
    _require_held(lot, session, holder, run)
    return _move(actor, lot, Kind.RETURNED, run, session, holder)


@command("paper.issued")
def issue_piles(*, actor: Staff | None, session_id: int, handover: Handover) -> list[Lot]:
    return _hand_over(issue_paper, actor, session_id, handover)


@command("paper.returned")
def return_piles(*, actor: Staff | None, session_id: int, handover: Handover) -> list[Lot]:
    return _hand_over(return_paper, actor, session_id, handover)


def _hand_over(
    move: Callable[..., Lot], actor: Staff | None, session_id: int, handover: Handover
) -> list[Lot]:
    between = {"actor": actor, "session_id": session_id, "staff_id": handover.staff_id}
    moved = []
    for place, pile in enumerate(handover.piles):
        try:
            moved.append(move(**between, lot_id=pile.lot_id, run=pile.run))
        except BadInput as fault:
            raise BadInput.at(f"piles.{place}.{next(iter(fault.fields))}", fault.message) from fault
    note(session_id=session_id, holder=handover.staff_id)
    return moved


@command("paper.spoiled")
def spoil_paper(
    *,
    actor: Staff | None,
    lot_id: int,
    run: Run,
    reason: str,
    session_id: int | None = None,
    staff_id: int | None = None,
) -> Lot:
    """Write off paper that was damaged or lost, in a seller's hands or in the store."""
    lot = get_lot(lot_id)
    if session_id and staff_id:
        session, holder = get_session(session_id), _holder(staff_id)
        _require_held(lot, session, holder, run)
        _question_run(run, likely.MOST_SPOILED, f"{lot.product_name} spoiled")
        return _move(actor, lot, Kind.SPOILED, run, session, holder, reason)
    if session_id or staff_id:
        raise BadInput.at("staff_id", "Give both the seller and the session, or neither.")
    if absent := without([run], lot.in_store):
        raise BadInput.at("first_number", f"Numbers {spelled(absent)} are not in the store.")
    _question_run(run, likely.MOST_SPOILED, f"{lot.product_name} spoiled")
    return _move(actor, lot, Kind.SPOILED, run, reason=reason)


@command("paper.counted")
def count_paper(*, actor: Staff | None, lot_id: int, counted: int) -> PaperCount:
    lot = get_lot(lot_id)
    if likely.paper_is_far_from(counted, lot.on_hand):
        ask(f"You counted {counted:,} of {lot}, and the books have {lot.on_hand:,}. Is it right?")
    note(lot=lot.id, counted=counted, expected=lot.on_hand)
    return PaperCount.objects.create(
        lot=lot, at=clock.now(), actor=actor, counted=counted, expected=lot.on_hand
    )


@command("paper.cancelled")
def cancel_delivery(*, actor: Staff | None, lot_id: int, reason: str) -> Lot:
    lot = get_lot(lot_id)
    if any(whereabouts(lot.moves.all()).out.values()):
        raise Refusal("paper_out", f"Some of {lot} has been issued. Take that back first.")
    lot.cancelled = True
    return _move(actor, lot, Kind.CANCELLED, lot.run, reason=reason)


def _question_run(run: Run, most: int, what: str) -> None:
    if size([run]) > most:
        ask(f"Numbers {spelled([run])} are {size([run]):,} of {what}. Are the numbers right?")


def _holder(staff_id: int) -> Staff:
    return find(people(), "such person", id=staff_id)


def _require_held(lot: Lot, session: BingoSession, holder: Staff, run: Run) -> None:
    held = whereabouts(lot.moves.all()).out[session.id, holder.id]
    if without([run], held):
        has = f"numbers {spelled(held)}" if held else "none"
        raise BadInput.at("first_number", f"{holder} has {has} of {lot}. Check the numbers.")


def _move(
    actor: Staff | None,
    lot: Lot,
    kind: str,
    run: Run,
    session: BingoSession | None = None,
    holder: Staff | None = None,
    reason: str = "",
) -> Lot:
    move = lot.moves.create(
        kind=kind,
        first_number=run[0],
        last_number=run[1],
        session=session,
        holder=holder,
        at=clock.now(),
        actor=actor,
        reason=reason,
    )
    lot.in_store = [] if lot.cancelled else without([lot.run], whereabouts(lot.moves.all()).gone)
    lot.on_hand = size(lot.in_store)
    lot.save()
    note(session_id=move.session_id, lot=lot.id, serial=lot.serial, run=run, holder=move.holder_id)
    return lot
