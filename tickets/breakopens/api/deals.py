"""These routes receive deals, hand them out, count them and award their prizes."""

from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CALLER, MANAGER, OVERSEERS, PAYMASTER, STAFF
from sessions.selectors.sessions import get_session
from tickets.breakopens import shapes
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors import deals
from tickets.breakopens.selectors.deals import SELLERS
from tickets.breakopens.services import prizes, selling, stock
from tickets.breakopens.shapes import DealAward, DealCountState, DealState


@api.get("deals/", *STAFF)
def list_deals(request: ApiRequest, query: shapes.DealQuery) -> list[DealState]:
    """Deals of break-open tickets, the latest first. An unknown `serial` is refused."""
    found = Deal.objects.order_by("-id")
    with consistent_read():
        if query.serial:
            found = found.filter(id=deals.deal_with_serial(query.serial).id)
        if query.status:
            found = found.filter(status=query.status)
        return deals.deal_states(found[query.rows])


@api.post("deals/", MANAGER, status=201)
def receive_deals(request: ApiRequest, body: shapes.DealDelivery) -> list[DealState]:
    """Put deals of one type in stock, by their serials."""
    made = stock.receive_deals(
        actor=request.actor, ticket_type=body.ticket_type, serials=body.serials
    )
    return deals.deal_states(Deal.objects.filter(id__in=[deal.id for deal in made]))


@api.get("deals/<int:deal_id>/", *STAFF)
def get_deal(request: ApiRequest, deal_id: int) -> DealState:
    """One deal, with its counts and slips."""
    with consistent_read():
        return deals.deal_state(deal_id)


@api.delete("deals/<int:deal_id>/", MANAGER)
def remove_deal(request: ApiRequest, deal_id: int) -> None:
    """Remove a deal that was received by mistake, and has never been taken or counted."""
    stock.remove_deal(actor=request.actor, deal_id=deal_id)


@api.post("deals/<int:deal_id>/take/", *SELLERS, status=201)
def take_deal(request: ApiRequest, body: shapes.DealTaking, deal_id: int) -> DealCountState:
    """Take a deal to sell, with all its remaining tickets."""
    turn = selling.take_deal(
        actor=request.actor, deal_id=deal_id, session_id=body.session_id, staff_id=body.staff_id
    )
    return deals.count_state(turn)


@api.post("deals/<int:deal_id>/return/", *SELLERS)
def return_deal(request: ApiRequest, body: shapes.DealReturn, deal_id: int) -> DealCountState:
    """Return a deal, with its unsold tickets and the winners that the drawer paid."""
    turn = selling.return_deal(actor=request.actor, deal_id=deal_id, counted=body)
    return deals.count_state(turn)


@api.post("deals/<int:deal_id>/late-turns/", MANAGER, status=201)
def enter_late_deal(request: ApiRequest, body: shapes.LateTurn, deal_id: int) -> DealCountState:
    """Enter a seller's turn with a deal that was never recorded, even in a closed session."""
    turn = selling.enter_late_turn(
        actor=request.actor, approver=request.approver, deal_id=deal_id, late=body
    )
    return deals.count_state(turn)


@api.post("deal-counts/<int:count_id>/correct/", *SELLERS)
def correct_deal_count(
    request: ApiRequest, body: shapes.CountCorrection, count_id: int
) -> DealCountState:
    """Put a deal's count right, even after the close. A seller needs a manager's approval."""
    count = selling.correct_count(
        actor=request.actor, approver=request.approver, count_id=count_id, right=body
    )
    return deals.count_state(count)


@api.post("deals/<int:deal_id>/counts/", MANAGER, status=201)
def count_deal(request: ApiRequest, body: shapes.DealStoreCount, deal_id: int) -> DealState:
    """Count a deal in the store, and perhaps close it. A loss or a close needs a second person."""
    stock.count_in_store(
        actor=request.actor, approver=request.approver, deal_id=deal_id, counted=body
    )
    return deals.deal_state(deal_id)


@api.post("deals/<int:deal_id>/reopen/", MANAGER)
def reopen_deal(request: ApiRequest, deal_id: int) -> DealState:
    """Put back on sale a deal that a manager closed."""
    stock.reopen_deal(actor=request.actor, deal_id=deal_id)
    return deals.deal_state(deal_id)


@api.post("deals/<int:deal_id>/winners/", *SELLERS, PAYMASTER, status=201)
def record_deal_winner(request: ApiRequest, body: shapes.DealWinner, deal_id: int) -> DealAward:
    """Put an instant winner on a prize slip, with the holds that its amount calls for."""
    return prizes.record_winner(actor=request.actor, deal_id=deal_id, winner=body)


@api.post("deals/<int:deal_id>/game/", *SELLERS, CALLER, PAYMASTER)
def choose_event_game(request: ApiRequest, body: shapes.EventGameChoice, deal_id: int) -> DealState:
    """Name the game whose balls decide a deal's event prize."""
    prizes.choose_game(actor=request.actor, deal_id=deal_id, game_id=body.game_id)
    return deals.deal_state(deal_id)


@api.post("deals/<int:deal_id>/event/", PAYMASTER, MANAGER, status=201)
def decide_deal_event(request: ApiRequest, body: shapes.EventDecision, deal_id: int) -> DealAward:
    """Award a deal's event prize, and any of its jackpots, on slips."""
    return prizes.decide_event(actor=request.actor, deal_id=deal_id, decision=body)


@api.post("deal-slips/<int:number>/cancel/", MANAGER)
def cancel_deal_slip(request: ApiRequest, body: shapes.SlipCancellation, number: int) -> DealState:
    """Cancel a deal's unpaid slip. An event's slips go together, and it can be decided again."""
    deal = prizes.cancel_slip(actor=request.actor, number=number, reason=body.reason)
    return deals.deal_state(deal.id)


@api.get("sessions/<int:session_id>/break-opens/", *OVERSEERS)
def get_session_break_opens(request: ApiRequest, session_id: int) -> shapes.SessionBreakOpens:
    """A session's break-open win, and the deals that are still out."""
    with consistent_read():
        return deals.session_break_opens(get_session(session_id))
