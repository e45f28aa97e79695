"""Django finds this app's models here. Other code imports them from each subject's own module."""

import sales.accounts.models
import sales.cash.models.drawers
import sales.cash.models.us_cash
import sales.door.models
import sales.goods.models
import sales.printing.models
import sales.stock.models.braille
import sales.stock.models.stock
import sales.till.models.attendance
import sales.till.models.floor_sales
import sales.till.models.sales  # noqa: F401
