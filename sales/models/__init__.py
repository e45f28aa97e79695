from sales.models.drawers import Drawer
from sales.models.sales import Sale, SaleLine

__all__ = ["Drawer", "Sale", "SaleLine"]
