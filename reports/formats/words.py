"""This module words a report's values, so that they read the same on the page and on paper."""

from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from core.money import dollars
from core.words import clock_time, short_date, short_day
from reports.framework.results import Cell, value_of


def shown(cell: Cell, kind: str, zone: ZoneInfo | None = None) -> str:
    """Return a cell as people read it, such as "$12.50" for 1250 cents."""
    value: Any = value_of(cell)
    if value is None or isinstance(value, str):
        return value or ""
    match kind:
        case "money":
            return dollars(round(value))
        case "percent":
            places = 1 if abs(value) >= 100 or not value else 2
            return f"{Decimal(value).scaleb(-2):,.{places}f}%"
        case "count" | "figure":
            return f"{value:,}"
        case "day":
            return f"{short_day(value)}, {value.year}"
        case "moment":
            local = value.astimezone(zone)
            return f"{short_date(local)}, {clock_time(local)}"
    return str(value)
