"""These routes set up receipt printers, and print receipts and counts on them."""

from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS, PAYMASTER
from sales.cash.selectors.drawers import HOLDERS, drawer_open_to
from sales.printing import services
from sales.printing.account import device_rows
from sales.printing.cash import count_rows
from sales.printing.delivery import get_printer, print_slip
from sales.printing.drawer import record_drawer_test
from sales.printing.models import Printer
from sales.printing.receipt import may_print_original, receipt_rows
from sales.printing.selectors import print_queues
from sales.printing.shapes import (
    PrinterChange,
    PrinterSettings,
    PrintJob,
    PrintQueue,
    ReceiptPrinter,
)
from sales.printing.slips import trial_rows
from sales.till.selectors.receipts import get_sale


@api.get("printers/", CASHIER, PAYMASTER, MANAGER)
def list_printers(request: ApiRequest) -> list[ReceiptPrinter]:
    """The hall's ESC/POS receipt printers."""
    return [ReceiptPrinter.model_validate(each) for each in Printer.objects.all()]


@api.get("print-queues/", MANAGER)
def list_print_queues(request: ApiRequest) -> list[PrintQueue]:
    """The print queues of the hall's server, which include its USB printers."""
    return print_queues()


@api.post("printers/", MANAGER, status=201)
def add_printer(request: ApiRequest, body: PrinterSettings) -> ReceiptPrinter:
    """Add a receipt printer."""
    return ReceiptPrinter.model_validate(services.save_printer(actor=request.actor, settings=body))


@api.put("printers/<int:printer_id>/", MANAGER)
def change_printer(request: ApiRequest, body: PrinterChange, printer_id: int) -> ReceiptPrinter:
    """Change a receipt printer's settings."""
    saved = services.save_printer(
        actor=request.actor, settings=body, printer_id=printer_id, version=body.version
    )
    return ReceiptPrinter.model_validate(saved)


@api.delete("printers/<int:printer_id>/", MANAGER)
def remove_printer(request: ApiRequest, printer_id: int) -> None:
    """Remove a receipt printer. Tills that used it print from the browser."""
    services.remove_printer(actor=request.actor, printer_id=printer_id)


@api.post("printers/<int:printer_id>/test/", MANAGER, once=False)
@not_repeated
def print_test_slip(request: ApiRequest, printer_id: int) -> None:
    """Print a test slip, and open the cash drawer if there is one."""
    printer = get_printer(printer_id)
    if printer.has_cash_drawer:
        record_drawer_test(actor=request.actor, printer_id=printer_id)
    rows = trial_rows(the_hall(), printer.name)
    print_slip(printer_id=printer_id, rows=rows, open_drawer=printer.has_cash_drawer)


@api.post("receipts/<str:receipt>/print/", CASHIER, MANAGER, once=False)
@not_repeated
def print_receipt(request: ApiRequest, body: PrintJob, receipt: str) -> None:
    """Print a receipt on an ESC/POS printer. A fault here never touches the sale."""
    sale = get_sale(receipt)
    original = body.original and may_print_original(sale, request.actor)
    first = body.original and sale.seller_id == request.actor.id
    rows = receipt_rows(the_hall(), sale, copy=not original, first=first)
    rows += device_rows(the_hall(), sale.player, request.actor, request.http)
    print_slip(printer_id=body.printer_id, rows=rows, open_drawer=original and sale.cash_cents > 0)


@api.post("drawers/<int:drawer_id>/print/", *HOLDERS, once=False)
@not_repeated
def print_count(request: ApiRequest, body: PrintJob, drawer_id: int) -> None:
    """Print a drawer's count on an ESC/POS printer. The cash drawer stays shut."""
    drawer = drawer_open_to(request.actor, drawer_id, OVERSEERS)
    print_slip(printer_id=body.printer_id, rows=count_rows(the_hall(), drawer))
