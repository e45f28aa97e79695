"""These routes list prizes, release their holds and pay them."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CALLER, MANAGER, OVERSEERS, PAYMASTER, RUNNER
from verification.holds.services import holds, winners
from verification.prizes.models.prizes import Prize
from verification.prizes.selectors.prizes import get_prize, prize_state, prizes_with
from verification.prizes.services import paid_by_hand, payouts
from verification.prizes.shapes.prizes import (
    FroCheck,
    NewPayment,
    PaidByHand,
    PrintedSlip,
    PrizeQuery,
    PrizeState,
    Question,
    Review,
    Signature,
    TicketRuling,
    Winner,
)

READERS = (CALLER, RUNNER, PAYMASTER, *OVERSEERS)


def _as_seen_by(request: ApiRequest, prize: Prize) -> PrizeState:
    return prize_state(prize, discreet=not request.actor.holds(PAYMASTER, *OVERSEERS))


@api.get("prizes/", *READERS)
def list_prizes(request: ApiRequest, query: PrizeQuery) -> list[PrizeState]:
    """List prizes, oldest first. `status=owed` is the paymaster's queue."""
    prizes = prizes_with(query.status, query.session_id)[query.rows]
    return [_as_seen_by(request, prize) for prize in prizes]


@api.get("prizes/<int:number>/", *READERS)
def get_prize_state(request: ApiRequest, number: int) -> PrizeState:
    """Read a prize by the number on its slip."""
    return _as_seen_by(request, get_prize(number))


@api.post("prizes/<int:number>/pay/", RUNNER, PAYMASTER, MANAGER)
def pay_prize(request: ApiRequest, body: NewPayment, number: int) -> PrizeState:
    """Pay a prize, less anything withheld.

    Cash leaves the payer's drawer, or the safe between sessions. A runner pays only in cash,
    and only a prize that nothing has ever held.
    """
    payouts.pay_prize(actor=request.actor, number=number, how=body)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/already-paid/", PAYMASTER, MANAGER)
def record_already_paid(request: ApiRequest, body: PaidByHand, number: int) -> PrizeState:
    """Record a prize that was paid from a fallback sheet, or since a restored backup was made.

    It needs a manager, or their PIN, if someone else paid it, too much was paid, or a check or
    a signature was left out.
    """
    paid_by_hand.record_paid_by_hand(
        actor=request.actor, approver=request.approver, number=number, paid=body
    )
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/holds/fro/", PAYMASTER, MANAGER)
def record_fro_check(request: ApiRequest, body: FroCheck, number: int) -> PrizeState:
    """Record the winner's ID and the Family Responsibility Office check."""
    holds.record_fro_check(actor=request.actor, number=number, check=body)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/holds/signature/", PAYMASTER, MANAGER)
def record_signature(request: ApiRequest, body: Signature, number: int) -> PrizeState:
    """Record that the card was inspected and the winner has signed."""
    holds.record_signature(actor=request.actor, number=number, signature=body)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/holds/manager/", PAYMASTER, MANAGER)
def rule_on_ticket(request: ApiRequest, body: TicketRuling, number: int) -> PrizeState:
    """Allow or disallow an unsigned ticket. A paymaster needs a manager's PIN."""
    holds.rule_on_ticket(actor=request.actor, approver=request.approver, number=number, ruling=body)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/holds/", PAYMASTER, MANAGER)
def hold_for_review(request: ApiRequest, body: Question, number: int) -> PrizeState:
    """Hold a prize until a manager has reviewed it."""
    holds.hold_for_review(actor=request.actor, number=number, reason=body.reason)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/holds/review/", PAYMASTER, MANAGER)
def end_review(request: ApiRequest, body: Review, number: int) -> PrizeState:
    """Release a prize that was held for review. A paymaster needs a manager's PIN."""
    holds.end_review(actor=request.actor, approver=request.approver, number=number, review=body)
    return get_prize_state(request, number)


@api.post("prizes/<int:number>/slip/", PAYMASTER, MANAGER)
def print_slip(request: ApiRequest, number: int) -> PrintedSlip:
    """Record a printing of a prize's slip. A reprint says COPY."""
    printed = payouts.print_slip(actor=request.actor, number=number)
    url = f"/payouts/{number}/slip/?print={printed.id}"
    return PrintedSlip(number=number, is_copy=printed.copy, url=url)


@api.post("prizes/<int:number>/winner/", PAYMASTER, MANAGER, once=False)
def view_winner(request: ApiRequest, number: int) -> Winner:
    """See a winner's personal details. Each viewing is logged."""
    return Winner.model_validate(winners.view_winner(actor=request.actor, number=number))
