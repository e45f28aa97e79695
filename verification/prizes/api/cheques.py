"""These routes serve the cheque register and the sums withheld from prizes."""

from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from verification.prizes.selectors.cheques import (
    cheque_state,
    register,
    withheld_payments,
    withholding,
)
from verification.prizes.services import cheques
from verification.prizes.shapes.prizes import ChequeState, NewRemittance, SpoiledCheque, Withholding


@api.get("cheques/", PAYMASTER, *OVERSEERS)
def list_cheques(request: ApiRequest, query: Window) -> list[ChequeState]:
    """The cheque register, highest number first."""
    return [cheque_state(cheque) for cheque in register()[query.rows]]


@api.post("cheques/spoil/", PAYMASTER, MANAGER)
def spoil_cheque(request: ApiRequest, body: SpoiledCheque) -> ChequeState:
    """Mark a cheque as spoiled. One that was issued is replaced, for the same sum."""
    return cheque_state(cheques.spoil_cheque(actor=request.actor, spoiled=body))


@api.get("withholdings/", PAYMASTER, *OVERSEERS)
def list_withholdings(request: ApiRequest, query: Window) -> list[Withholding]:
    """What has been withheld from prizes, starting with what has yet to be sent."""
    return [withholding(payment) for payment in withheld_payments()[query.rows]]


@api.post("prizes/<int:number>/remit/", PAYMASTER, MANAGER)
def remit_withholding(request: ApiRequest, body: NewRemittance, number: int) -> Withholding:
    """Record that what was withheld from a prize has gone to the Family Responsibility Office."""
    payment = cheques.remit(actor=request.actor, number=number, how=body)
    return withholding(withheld_payments().get(id=payment.id))
