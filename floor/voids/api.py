"""This route voids a receipt."""

from core.web import api
from core.web.api import ApiRequest
from floor.voids.services import void_sale
from hall.staff.roles import CASHIER, MANAGER
from sales.till.shapes.sales import NewVoid, Receipt


@api.post("receipts/<str:receipt>/void/", CASHIER, MANAGER)
def void_receipt(request: ApiRequest, body: NewVoid, receipt: str) -> Receipt:
    """Undo a till mistake, whole, before any of it is played or revealed.

    A cashier needs a manager's approval to void someone else's sale, or a late entry.
    """
    sale = void_sale(
        actor=request.actor,
        approver=request.approver,
        receipt=receipt,
        reason=body.reason,
        paid_from=body.paid_from,
    )
    return Receipt.of(sale)
