"""These selectors say which stations are connected, and how their printers last fared."""

from dataclasses import dataclass
from datetime import datetime

from core.audit.models import AuditEntry
from core.network.addresses import is_this_pc
from floor.live import process
from hall.staff.models import Staff
from hall.web.pages import PAGES
from sales.printing.delivery import last_tries
from sales.printing.drawer import DRAWER_TESTED
from sales.printing.models import Printer


@dataclass(frozen=True, order=True)
class ConnectedStation:
    label: str
    who: str
    where: str


def connected_stations() -> list[ConnectedStation]:
    labels = {f"/{each.address}": each.menu[1] for each in PAGES if each.menu}
    names = {str(id_): name for id_, name in Staff.objects.values_list("id", "name")}
    return sorted(
        ConnectedStation(
            next((labels[path] for path in labels if each.page.startswith(path)), "Station"),
            names.get(each.staff_id, ""),
            "The server" if is_this_pc(each.address) else each.address,
        )
        for each in process.screens().stations
    )


@dataclass(frozen=True)
class PrinterState:
    printer: Printer
    drawer_test: AuditEntry | None
    tried_at: datetime | None
    answered: bool


def printer_states() -> list[PrinterState]:
    tests = AuditEntry.objects.filter(action=DRAWER_TESTED).select_related("actor")
    last_test = {each.facts["printer"]: each for each in tests.order_by("number")}
    return [
        PrinterState(
            printer,
            last_test.get(printer.id),
            *last_tries.get(printer.address, (None, False)),
        )
        for printer in Printer.objects.all()
    ]
