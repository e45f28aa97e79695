"""These commands close a raffle's sales, and record its draw or its cancellation."""

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from sessions.models import BingoSession
from sessions.selectors.sessions import require_open
from tickets.raffles.models import RaffleRound
from tickets.raffles.selectors.rounds import draws_of, get_round, sale_holding, why_unknown
from tickets.raffles.shapes import NewDraw

Status = RaffleRound.Status
PRIZE, THE_POT = "Raffle prize", "The pot"
HOW_FAR: dict[str, str] = {
    Status.SELLING: "is on sale",
    Status.CLOSED: "is waiting for its draw",
    Status.DRAWN: "has been drawn",
    Status.AWARDED: "has been won",
    Status.CANCELLED: "was cancelled",
}


def round_at(session_id: int, code: str, *statuses: str) -> RaffleRound:
    """Return the round for a command to work on, or refuse if it has some other status."""
    held = get_round(session_id, code)
    if held.status not in statuses:
        raise Refusal("wrong_stage", f"{held} {HOW_FAR[held.status]}.", stage=held.status)
    note(session_id=session_id, raffle=code)
    return held


def slip_words(what: str, ticket: int) -> str:
    """A slip names the ticket, so that the paymaster pays only its bearer."""
    return f"{what}, ticket {ticket}"


def witness_of(what: str, actor: Staff, approver: Staff | None) -> Staff:
    return require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)


@command("raffle.sales_closed", urgent=True)
def close_sales(*, actor: Staff, session_id: int, code: str) -> RaffleRound:
    held = round_at(session_id, code, Status.SELLING)
    held.status = Status.CLOSED
    held.save()
    note(tickets=held.tickets, total_cents=held.sales_cents)
    return held


@command("raffle.sales_reopened", urgent=True)
def reopen_sales(*, actor: Staff, session_id: int, code: str) -> RaffleRound:
    held = round_at(session_id, code, Status.CLOSED)
    require_open(held.session)
    held.status = Status.SELLING
    held.save()
    return held


@command("raffle.drawn", urgent=True)
def record_draw(
    *, actor: Staff, approver: Staff | None, session_id: int, code: str, asked: NewDraw
) -> RaffleRound:
    """Record a draw or a redraw. A mistyped number moves no money, so it can be mended later."""
    stages = (Status.AWARDED,) if asked.mistyped else RaffleRound.UNDRAWN
    held = round_at(session_id, code, Status.DRAWN, *stages)
    if held.is_selling:
        raise Refusal("sales_open", f"Close the sales of {held} first, and gather every stub.")
    _require_in_the_drum(held, asked)
    if held.status == Status.DRAWN and not (asked.mistyped or asked.reason):
        raise BadInput.at("reason", "Say why it is being drawn again.")
    witness = witness_of(f"The draw of ticket {asked.ticket}", actor, approver)
    held.draws.create(
        ticket=asked.ticket,
        at=clock.now(),
        actor=actor,
        witness=witness,
        reason=asked.reason,
        mistyped=asked.mistyped,
    )
    for what, slip in ((PRIZE, held.prize), (THE_POT, held.pot_prize)):
        if slip and slip.status == slip.Status.OWED:
            slip.side_prize = slip_words(what, asked.ticket)
            slip.save(update_fields=["side_prize"])
    if held.status != Status.AWARDED:
        held.status = Status.DRAWN
        held.save()
    note(ticket=asked.ticket, mistyped=asked.mistyped)
    return held


def _require_in_the_drum(held: RaffleRound, asked: NewDraw) -> None:
    ticket, sale = asked.ticket, sale_holding(asked.ticket)
    fault = None
    if sale is None:
        fault = why_unknown(ticket)
    elif sale.round_id != held.id:
        fault = f"Ticket {ticket} is for {sale.round}, in {sale.round.session}. Draw another."
    elif sale.voided_at:
        fault = f"Ticket {ticket} was voided or refunded. Draw another."
    if fault:  # It is logged, because a stub that cannot win may really have been drawn.
        raise Refusal("ticket_not_sold", fault, fields={"ticket": fault}, logged=True)
    if any(each.ticket == ticket and each.outcome != "mistyped" for each in draws_of(held)):
        message = f"Ticket {ticket} has been drawn already."
        raise Refusal("ticket_drawn", message, fields={"ticket": message})


@command("raffle.cancelled", urgent=True)
def cancel_round(
    *, actor: Staff, approver: Staff | None, session_id: int, code: str, reason: str
) -> RaffleRound:
    """Call a raffle off. Its tickets can be refunded, and its pot and deck do not move."""
    held = round_at(session_id, code, *RaffleRound.UNDRAWN, Status.DRAWN)
    witness_of(f"Cancelling {held}", actor, approver)
    held.status, held.cancel_reason = Status.CANCELLED, reason
    held.save()
    return held


def cancel_undrawn(session: BingoSession, reason: str) -> None:
    """Call off the raffles of an abandoned or cancelled session. Call this inside a command."""
    undrawn = session.raffle_rounds.filter(status__in=RaffleRound.UNDRAWN)
    if cancelled := undrawn.update(status=Status.CANCELLED, cancel_reason=reason):
        note(raffles_cancelled=cancelled)


def put_back_on_sale(session: BingoSession) -> None:
    """Undo `cancel_undrawn`. Call this inside a command, while the session still has its reason."""
    with_it = session.raffle_rounds.filter(
        status=Status.CANCELLED, cancel_reason=session.end_reason
    )
    if put_back := with_it.update(status=Status.SELLING, cancel_reason=""):
        note(raffles_put_back=put_back)
