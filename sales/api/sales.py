from hall.roles import CASHIER, MANAGER
from hall.web import api
from hall.web.api import ApiRequest
from sales.services.sell import sell
from sales.shapes.sales import NewSale, Receipt


@api.post("sessions/<int:session_id>/sales/", CASHIER, MANAGER, status=201)
def make_sale(request: ApiRequest, body: NewSale, session_id: int) -> Receipt:
    """Sell products and packages, for cash, a card or both.

    Send an Idempotency-Key, and send the same one again if no answer comes: it sells once.
    """
    return Receipt.of(sell(actor=request.actor, session_id=session_id, **dict(body)))
