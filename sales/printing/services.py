"""These commands add, change and remove receipt printers."""

from core.commands import command, note
from core.errors import BadInput
from core.versions import require_unchanged
from hall.staff.models import Staff
from sales.printing.delivery import get_printer
from sales.printing.models import Printer
from sales.printing.shapes import PrinterSettings


@command("printer.saved")
def save_printer(
    *,
    actor: Staff | None,
    settings: PrinterSettings,
    printer_id: int | None = None,
    version: str | None = None,
) -> Printer:
    printer = Printer() if printer_id is None else get_printer(printer_id)
    require_unchanged(version, printer.version, "this printer")
    if Printer.objects.filter(name=settings.name).exclude(id=printer.id or 0).exists():
        raise BadInput.at("name", "Another printer has that name.")
    printer.name, printer.address = settings.name, settings.address
    printer.columns, printer.has_cash_drawer = settings.columns, settings.has_cash_drawer
    printer.save()
    note(printer=printer.id, **settings.model_dump(exclude={"version"}))
    return printer


@command("printer.removed")
def remove_printer(*, actor: Staff, printer_id: int) -> None:
    printer = get_printer(printer_id)
    note(printer=printer.id, name=printer.name)
    printer.delete()
