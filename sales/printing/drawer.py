"""This module opens a cash drawer with no sale, to test it. Each opening is on record."""

from core.commands import command, note
from core.errors import Refusal
from hall.staff.models import Staff
from sales.printing.delivery import get_printer

DRAWER_TESTED = "drawer.opened_for_test"


@command(DRAWER_TESTED)
def record_drawer_test(*, actor: Staff, printer_id: int) -> None:
    """Call this before the drawer is opened, so that no fault can leave it off the record."""
    printer = get_printer(printer_id)
    if not printer.has_cash_drawer:
        raise Refusal("no_cash_drawer", f"{printer.name} has no cash drawer plugged into it.")
    note(printer=printer.id)
