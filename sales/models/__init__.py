from sales.models.attendance import AttendanceReading
from sales.models.braille import BrailleLoan
from sales.models.door import ExcludedPerson, ExclusionDecision
from sales.models.drawers import CashCount, CashMove, Drawer
from sales.models.floor_sales import FloorLine, FloorReport
from sales.models.players import AccountMove, Acknowledgement, DealtFace, Device, PlayerAccount
from sales.models.printers import Printer
from sales.models.sales import Sale, SaleLine
from sales.models.stock import Lot, PaperCount, PaperMove
from sales.models.us_cash import UsCashMove

__all__ = [
    "AccountMove",
    "Acknowledgement",
    "AttendanceReading",
    "BrailleLoan",
    "CashCount",
    "CashMove",
    "DealtFace",
    "Device",
    "Drawer",
    "ExcludedPerson",
    "ExclusionDecision",
    "FloorLine",
    "FloorReport",
    "Lot",
    "PaperCount",
    "PaperMove",
    "PlayerAccount",
    "Printer",
    "Sale",
    "SaleLine",
    "UsCashMove",
]
