from sales.models.door import ExcludedPerson
from sales.models.drawers import Drawer
from sales.models.printers import Printer
from sales.models.sales import Sale, SaleLine

__all__ = ["Drawer", "ExcludedPerson", "Printer", "Sale", "SaleLine"]
