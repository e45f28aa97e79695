"""These routes record paper that is delivered, issued, returned, spoiled or counted."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER
from sales.stock.selectors.stock import KEEPERS, READERS, lots
from sales.stock.services import stock
from sales.stock.shapes.stock import (
    Cancelling,
    Delivery,
    Handover,
    LotQuery,
    LotState,
    Spoiling,
    StoreCount,
    StoreCounted,
)


@api.get("lots/", *READERS)
def list_lots(request: ApiRequest, query: LotQuery) -> list[LotState]:
    """Paper stock, with the numbers that are still in the store."""
    found = lots().filter(on_hand__gte=int(query.in_stock))
    if query.product:
        found = found.filter(product=query.product)
    return [LotState.model_validate(lot) for lot in found[query.rows]]


@api.post("lots/", *KEEPERS, status=201)
def take_delivery(request: ApiRequest, body: Delivery) -> LotState:
    """Record a delivery of one serial of paper."""
    return LotState.model_validate(stock.take_delivery(actor=request.actor, delivery=body))


@api.post("lots/<int:lot_id>/spoil/", *KEEPERS)
def spoil_paper(request: ApiRequest, body: Spoiling, lot_id: int) -> LotState:
    """Write off damaged or lost paper."""
    rest = body.model_dump(include={"reason", "session_id", "staff_id"})
    lot = stock.spoil_paper(actor=request.actor, lot_id=lot_id, run=body.run, **rest)
    return LotState.model_validate(lot)


@api.post("lots/<int:lot_id>/counts/", *KEEPERS, status=201)
def count_paper(request: ApiRequest, body: StoreCount, lot_id: int) -> StoreCounted:
    """Record how much of a lot was found in the store."""
    count = stock.count_paper(actor=request.actor, lot_id=lot_id, counted=body.counted)
    return StoreCounted.model_validate(count)


@api.post("lots/<int:lot_id>/cancel/", MANAGER)
def cancel_delivery(request: ApiRequest, body: Cancelling, lot_id: int) -> LotState:
    """Cancel a delivery that was entered wrongly, or sent back."""
    lot = stock.cancel_delivery(actor=request.actor, lot_id=lot_id, reason=body.reason)
    return LotState.model_validate(lot)


@api.post("sessions/<int:session_id>/paper/issue/", *KEEPERS)
def issue_paper(request: ApiRequest, body: Handover, session_id: int) -> list[LotState]:
    """Give piles of paper to a cashier or a runner. It answers with each pile's lot."""
    moved = stock.issue_piles(actor=request.actor, session_id=session_id, handover=body)
    return [LotState.model_validate(lot) for lot in moved]


@api.post("sessions/<int:session_id>/paper/return/", *KEEPERS)
def return_paper(request: ApiRequest, body: Handover, session_id: int) -> list[LotState]:
    """Take a seller's unsold piles back into the store. It answers with each pile's lot."""
    moved = stock.return_piles(actor=request.actor, session_id=session_id, handover=body)
    return [LotState.model_validate(lot) for lot in moved]
