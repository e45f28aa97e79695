"""This module reads the numbers in a list's cells, as English and French Canada write them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

_UNITS = re.compile(r"(?i)(?:\bca?)?\$|\b(?:cad|cdn)\b|\bdollars?\b|\beach\b")
_NEGATIVE = re.compile(r"(?i)\((.+)\)|-(.+)|(.+?)(?:-|dr|db)")
_EXPONENT = re.compile(r"(?i)\d+(?:[.,]\d+)?e[+-]?\d\d?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?")
_UNGROUPED = re.compile(r"(?=.*\d)(\d*)(?:[.,](\d*))?")
_ONE_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class Unreadable(ValueError):
    """A cell cannot be read. The message finishes a sentence that begins with the cell."""


def has_decimal_commas(cells: Iterable[str]) -> bool:
    return any(re.search(r"\d,\d\d?(?![\d,.])", cell) for cell in cells)


def _signed(text: str) -> tuple[int, str]:
    text = _UNITS.sub("", unicodedata.normalize("NFKC", text))
    text = re.sub("[−–—]", "-", text).replace("’", "'").strip().lstrip("='").strip('" ')
    if negative := _NEGATIVE.fullmatch(text):
        return -1, "".join(negative.groups("")).strip()
    return 1, re.sub(r"(?i)^\+|cr$", "", text).strip()


def _value(digits: str) -> Decimal:
    if len(digits) > 30:
        raise Unreadable("is too long for a number.")
    if _EXPONENT.fullmatch(digits):
        return Decimal(digits.replace(",", "."))
    if grouped := _GROUPED.fullmatch(digits):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if ungrouped := _UNGROUPED.fullmatch(digits):
        return Decimal(f"{ungrouped[1] or 0}.{ungrouped[2] or 0}")
    raise Unreadable("is not a number.")


def whole_number(text: str) -> int:
    sign, digits = _signed(text)
    value = _value(digits)
    if value != int(value):
        raise Unreadable("is not a whole number.")
    return sign * int(value)


def cents(text: str, *, decimal_commas: bool = False) -> int:
    """Read an amount. "1,250" is in thousands, unless the file's other amounts say "0,50"."""
    in_cents = text.endswith("¢")
    sign, digits = _signed(text.removesuffix("¢"))
    lone = _ONE_MARK.fullmatch(digits)
    if lone and (lone[1] == ",") == decimal_commas:
        raise Unreadable("could be thousands, or have three decimals. Give it two decimals.")
    value = _value(digits) * (1 if in_cents else 100)
    if value != int(value):
        raise Unreadable("has a part of a cent. Give it two decimals.")
    return sign * int(value)


def is_amount(text: str) -> bool:
    try:
        _value(_signed(text)[1])
    except Unreadable:
        return False
    return True


def rate_bp(text: str) -> int:
    """Read 13%, 13, or the 0.13 that a workbook stores for 13%."""
    rate = re.fullmatch(r"(\d{0,3}[.,]?\d{1,20}) ?%?", text)
    if not rate:
        raise Unreadable("is not a percentage.")
    value = Decimal(rate[1].replace(",", "."))
    value *= 100 if "%" in text or value >= 1 else 100_00
    if value != int(value):
        raise Unreadable("has more than two decimals.")
    return int(value)
