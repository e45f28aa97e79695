from hall.roles import MANAGER
from hall.shapes.base import Input, Reason
from hall.web import api
from hall.web.api import ApiRequest
from sales.services.sell import sell
from sales.shapes.sales import Quantities, Receipt


class FreeCards(Input):
    items: Quantities = {}
    reason: Reason


@api.post("sessions/<int:session_id>/free-cards/", MANAGER, status=201)
def give_free_cards(request: ApiRequest, body: FreeCards, session_id: int) -> Receipt:
    """Give paper away, on a receipt for $0. It feeds no pot and no share of sales."""
    sale = sell(
        actor=request.actor,
        session_id=session_id,
        items=body.items,
        total_cents=0,
        free_reason=body.reason,
    )
    return Receipt.of(sale)
