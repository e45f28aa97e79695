"""This route tests a cash drawer."""

from core import clock
from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from sales.printing.delivery import print_slip
from sales.printing.drawer import record_drawer_test
from sales.printing.slips import Row, local_time


@api.post("printers/<int:printer_id>/test-drawer/", MANAGER, once=False)
@not_repeated
def open_drawer_for_test(request: ApiRequest, printer_id: int) -> None:
    """Open a printer's cash drawer with no sale. The audit trail and a slip say who did."""
    record_drawer_test(actor=request.actor, printer_id=printer_id)
    rows = [
        Row("stamp", "NO SALE"),
        Row("centre", f"Drawer tested by {request.actor.name}"),
        Row("centre", local_time(the_hall(), clock.now())),
    ]
    print_slip(printer_id=printer_id, rows=rows, open_drawer=True)
