"""This module reads one cell of a perm file."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

TOTALS = re.compile(r"(grand |sub)?total|sum\b|somme", re.IGNORECASE)
_WHOLE = re.compile(r"\+?([0-9]{1,30})(?:[.,]0*)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[., '’][0-9]{2,3})*[., '’][0-9]{3}(?=(?:[.,]00?)?$)")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,20})?E\+?[0-9]{1,3}", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}.*|\d\d?[- ][^\W\d]{3,5}\.?|[^\W\d]{3,4}\.?-\d\d?"
)


@lru_cache(maxsize=8192)
def square(text: str) -> tuple[int, ...] | None:
    """Return the number or Dual Dab pair in a cell.

    A blank cell gives (), and anything else gives None.
    """
    text = _plain(text)
    if not text:
        return ()
    parts = [text] if _whole(text) is not None else re.split(r"\s*[/\\&|-]\s*|\s+", text)
    numbers = [_whole(part) for part in parts]
    if None in numbers or len(numbers) > 2:
        return None
    return tuple(sorted(number for number in numbers if number is not None))


def face_number(text: str, *, decimals: bool = False) -> int | None:
    """Return the face number in a cell, or None.

    A face number is whole, so 18.000 is eighteen thousand unless the squares have decimals too.
    """
    text = _plain(text).removeprefix("#").strip()
    grouped = _GROUPED.match(text)
    if grouped and not (decimals and _WHOLE.fullmatch(text)):
        return int(re.sub(r"\D", "", grouped[0]))
    return _whole(text)


def why_unreadable(text: str) -> str:
    """Say what a spreadsheet did to a cell and how to undo it, or return "" if that is unclear."""
    if _EXPONENT.fullmatch(text):
        return " A spreadsheet has rounded it. Use the supplier’s original file."
    if _DATE.fullmatch(text):
        return " A spreadsheet has turned it into a date. Use the supplier’s original file."
    return ""


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return text.strip().lstrip("=").strip("'\"“”‘’ ")


def _whole(text: str) -> int | None:
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if _EXPONENT.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        # 1.80E+04 has lost its last digits; 1.8001E+04 has not.
        if int(value.as_tuple().exponent) <= 0 and value == int(value):
            return int(value)
    return None
