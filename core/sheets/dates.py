"""This module reads the dates in a list's cells, and never guesses which number is the month."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from core.searching import plain
from core.sheets.numbers import Unreadable

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: dict[DateOrder, str] = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}

_SERIAL_ZERO = date(1899, 12, 30)  # A spreadsheet counts days from here.
_TIME = re.compile(r"(?:,? +|t)\d\d?:\d\d.*")
_WEEKDAY = re.compile(r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]{3,6}di|dimanche)\b")
_MONTHS = (
    "jan(?:uary|v|vier)?",
    "feb(?:ruary)?|fev(?:r|rier)?",
    "mar(?:ch|s)?",
    "apr(?:il)?|avr(?:il)?",
    "may|mai",
    "june?|juin",
    "july?|juil(?:l|let)?",
    "aug(?:ust)?|aout?",
    "sept?(?:ember|embre)?",
    "oct(?:ober|obre)?",
    "nov(?:ember|embre)?",
    "dec(?:ember|embre)?",
)


def readings(text: str, latest_year: int) -> dict[DateOrder, date]:
    """Return the date that a cell gives in each order that suits it. A plain date suits all.

    A year of two figures is the last such one up to `latest_year`.
    """
    text = _WEEKDAY.sub("", _TIME.sub("", plain(text))).strip("=\"' ")
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + timedelta(days=int(serial[1])))
    text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(?:st|nd|rd|th|er)\b", "", text))
    if len(parts) != 3:
        return {}
    first, second, _ = parts
    only: DateOrder | None = None
    if len(first) == 4 and first.isdigit():
        only = "ymd"
    elif first.isalpha() or second.isalpha():
        only = "mdy" if first.isalpha() else "dmy"
    if only:
        day = _in_order(parts, only, latest_year)
        return dict.fromkeys(ORDERS, day) if day else {}
    return {order: day for order in ORDERS if (day := _in_order(parts, order, latest_year))}


def _in_order(parts: list[str], order: DateOrder, latest_year: int) -> date | None:
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    named = [at for at, names in enumerate(_MONTHS, start=1) if re.fullmatch(names, month)]
    if len(year) not in (2, 4) or len(day) > 2 or len(month) > 9:
        return None
    try:
        in_full = int(year) if len(year) == 4 else latest_year - (latest_year - int(year)) % 100
        return date(in_full, named[0] if named else int(month), int(day))
    except ValueError:
        return None


def orders_that_suit(cells: Iterable[dict[DateOrder, date]]) -> list[DateOrder]:
    """Narrow the orders by each cell's readings. A cell that suits none is refused later."""
    orders = list(ORDERS)
    for cell in cells:
        orders = [order for order in orders if order in cell] or orders
    return orders


def date_of(text: str, order: DateOrder, latest_year: int) -> date:
    found = readings(text, latest_year)
    if not found:
        raise Unreadable("is not a date. Write it like 2027-03-01.")
    if order not in found:
        raise Unreadable(f"is not written {ORDERS[order].lower()}, as the file's dates are.")
    return found[order]
