"""A slip is a list of rows. `templates/sales/slip.html` and `escpos.py` both draw one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.utils.dateformat import format as format_date

from hall.models import Hall

Style = Literal[
    "title", "centre", "stamp", "line", "total", "note", "rule", "barcode", "qr", "cells",
    "signature",
]  # fmt: skip


@dataclass(frozen=True)
class Row:
    """A `line` or a `total` has its text on the left and its figure on the right.

    Each word of a row of `cells` gets an equal share of the width.
    """

    style: Style
    text: str = ""
    figure: str = ""


RULE = Row("rule")


def letterhead(hall: Hall) -> list[Row]:
    return [Row("title", hall.name), *([Row("centre", hall.address)] if hall.address else [])]


def local_time(hall: Hall, moment: datetime) -> str:
    return format_date(moment.astimezone(hall.zone), "M j, Y g:i A")
