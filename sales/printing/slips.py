"""A slip is a list of rows. `templates/sales/printing/slip.html` and `escpos.py` both draw one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.words import date_and_time
from hall.details.models import Hall
from hall.details.selectors.past_names import HALL, past_hall_names

Style = Literal[
    "title", "centre", "stamp", "line", "total", "note", "rule", "barcode", "qr", "cells",
    "signature", "cut",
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


def letterhead(hall: Hall, made_at: datetime | None = None) -> list[Row]:
    """Return a slip's heading. A later print bears the name that the hall had at `made_at`."""
    name = past_hall_names().at_moment(HALL, made_at) if made_at else hall.name
    return [Row("title", name), *([Row("centre", hall.address)] if hall.address else [])]


def trial_rows(hall: Hall, printer_name: str | None = None) -> list[Row]:
    """Lay out a test slip. A receipt printer's also names it, and tries its accents."""
    return [
        *letterhead(hall),
        Row("stamp", "TEST"),
        *([Row("centre", printer_name)] if printer_name else []),
        RULE,
        Row("line", "This fits on one line", "$1,234.50"),
        *([Row("line", "Accents", "Café, Noël, reçu")] if printer_name else []),
        RULE,
        Row("barcode", "TEST"),
    ]


def local_time(hall: Hall, moment: datetime) -> str:
    return date_and_time(moment.astimezone(hall.zone))
