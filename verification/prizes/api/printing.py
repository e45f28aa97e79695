"""This route sends a prize's slip to a receipt printer."""

from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, PAYMASTER
from sales.printing import delivery
from sales.printing.shapes import ChosenPrinter
from verification.prizes.selectors.prizes import get_prize
from verification.prizes.services import payouts
from verification.prizes.slip import prize_rows


@api.post("prizes/<int:number>/print/", PAYMASTER, MANAGER, once=False)
@not_repeated
def send_slip_to_printer(request: ApiRequest, body: ChosenPrinter, number: int) -> None:
    """Print a prize's slip on an ESC/POS printer. A reprint says COPY."""
    printer = delivery.get_printer(body.printer_id)
    printed = payouts.print_slip(actor=request.actor, number=number)
    rows = prize_rows(the_hall(), get_prize(number), copy=printed.copy)
    delivery.print_slip(printer_id=printer.id, rows=rows)
