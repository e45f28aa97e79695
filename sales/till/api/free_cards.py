"""This route gives cards away."""

from pydantic import Field

from core.shapes import Id, Input, Reason
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER
from sales.till.services.free_cards import give_cards
from sales.till.shapes.sales import Quantities, Receipt


class FreeCards(Input):
    items: Quantities = {}
    reason: Reason
    staff_id: Id | None = Field(None, description="Whose paper it is. Your own if left out.")


@api.post("sessions/<int:session_id>/free-cards/", MANAGER, status=201)
def give_free_cards(request: ApiRequest, body: FreeCards, session_id: int) -> Receipt:
    """Give paper away, on a receipt for $0. It feeds no pot and no share of sales."""
    return Receipt.of(give_cards(actor=request.actor, session_id=session_id, **dict(body)))
