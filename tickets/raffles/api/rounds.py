"""These routes sell a session's raffles, and hold their draws."""

from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.roles import CASHIER, MANAGER, PAYMASTER, STAFF
from sales.printing.delivery import print_slip
from sessions.selectors.sessions import get_session
from tickets.raffles import shapes
from tickets.raffles.selectors import rounds
from tickets.raffles.selectors.rounds import DRAW_HOLDERS, SELLERS, round_state
from tickets.raffles.services import drawing, prizes, selling
from tickets.raffles.shapes import RaffleSaleState, RoundState
from tickets.raffles.slips import is_original, ticket_rows

ROUND = "sessions/<int:session_id>/raffles/<slug:code>/"


@api.get("sessions/<int:session_id>/raffles/", *STAFF)
def list_session_raffles(request: ApiRequest, session_id: int) -> list[RoundState]:
    """A session's raffles, with their sales, prizes and draws."""
    with consistent_read():
        return rounds.round_states(get_session(session_id))


@api.post(ROUND + "sales/", *SELLERS, status=201)
def sell_raffle_tickets(
    request: ApiRequest, body: shapes.NewRaffleSale, session_id: int, code: str
) -> RaffleSaleState:
    """Sell bundles of numbered tickets, for cash or on a card."""
    sale = selling.sell_tickets(actor=request.actor, session_id=session_id, code=code, asked=body)
    return rounds.sale_state(sale)


@api.get("raffle-tickets/<int:ticket>/", *STAFF)
def get_raffle_ticket(request: ApiRequest, ticket: int) -> RaffleSaleState:
    """The sale that a ticket is in."""
    return rounds.sale_state(rounds.get_raffle_sale(ticket))


@api.post("raffle-tickets/<int:ticket>/void/", *SELLERS, PAYMASTER)
def void_raffle_tickets(
    request: ApiRequest, body: shapes.RaffleVoid, ticket: int
) -> shapes.RaffleVoided:
    """Void or refund the sale that a ticket is in, before the draw or after a cancellation."""
    return selling.void_tickets(
        actor=request.actor, approver=request.approver, ticket=ticket, asked=body
    )


@api.post("raffle-tickets/<int:ticket>/print/", *SELLERS, once=False)
@not_repeated
def print_raffle_tickets(request: ApiRequest, body: shapes.RafflePrintJob, ticket: int) -> None:
    """Print a sale's tickets and drum stubs on an ESC/POS printer."""
    sale = rounds.get_raffle_sale(ticket)
    original = body.original and is_original(sale, request.actor)
    rows = ticket_rows(the_hall(), sale, copy=not original, stubs=body.stubs or body.original)
    at_a_till = original and not sale.card_reference and request.actor.holds(CASHIER, MANAGER)
    print_slip(printer_id=body.printer_id, rows=rows, open_drawer=at_a_till)


@api.post(ROUND + "close/", *DRAW_HOLDERS)
def close_raffle_sales(request: ApiRequest, session_id: int, code: str) -> RoundState:
    """Close a raffle's sales, ready for its draw."""
    return round_state(drawing.close_sales(actor=request.actor, session_id=session_id, code=code))


@api.post(ROUND + "reopen/", *DRAW_HOLDERS)
def reopen_raffle_sales(request: ApiRequest, session_id: int, code: str) -> RoundState:
    """Put a raffle back on sale, if nothing has been drawn."""
    return round_state(drawing.reopen_sales(actor=request.actor, session_id=session_id, code=code))


@api.post(ROUND + "draws/", *DRAW_HOLDERS, status=201)
def record_raffle_draw(
    request: ApiRequest, body: shapes.NewDraw, session_id: int, code: str
) -> RoundState:
    """Record a draw or a redraw, or put a mistyped number right. The approval is its witness."""
    held = drawing.record_draw(
        actor=request.actor, approver=request.approver, session_id=session_id, code=code, asked=body
    )
    return round_state(held)


@api.post(ROUND + "award/", *DRAW_HOLDERS)
def award_raffle(
    request: ApiRequest, body: shapes.RaffleAward, session_id: int, code: str
) -> RoundState:
    """Put the prize on a slip for the ticket drawn. A card needs a witness's approval."""
    held = prizes.award(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        code=code,
        card=body.card,
    )
    return round_state(held)


@api.post(ROUND + "card/", MANAGER)
def correct_raffle_card(
    request: ApiRequest, body: shapes.CardCorrection, session_id: int, code: str
) -> RoundState:
    """Put right the card that was picked in Catch the Ace."""
    held = prizes.correct_card(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        code=code,
        card=body.card,
        reason=body.reason,
    )
    return round_state(held)


@api.post(ROUND + "take-back/", MANAGER)
def take_back_raffle_prize(
    request: ApiRequest, body: shapes.RaffleUndoing, session_id: int, code: str
) -> RoundState:
    """Cancel the winner's unpaid slips, so that the raffle can be drawn again."""
    held = prizes.take_back_award(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        code=code,
        reason=body.reason,
    )
    return round_state(held)


@api.post(ROUND + "cancel/", MANAGER)
def cancel_raffle(
    request: ApiRequest, body: shapes.RaffleUndoing, session_id: int, code: str
) -> RoundState:
    """Call off a session's raffle, so that its tickets can be refunded."""
    held = drawing.cancel_round(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        code=code,
        reason=body.reason,
    )
    return round_state(held)
