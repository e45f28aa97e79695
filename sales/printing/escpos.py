"""This module turns a slip into the bytes that an ESC/POS printer understands."""

import textwrap
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from anyascii import anyascii

from sales.printing.slips import Row

if TYPE_CHECKING:
    from escpos.printer import Dummy

# Every ESC/POS printer has this code page, and it has the accents of French.
CODE_PAGE = "CP437"
_LETTERS = frozenset(bytes(range(256)).decode(CODE_PAGE))
# Many printers start in Chinese mode, where an accent and the letter after it make one ideogram
# and $ is ¥. So the reset (ESC @) is followed by "leave that mode" (FS .) and "U.S. signs" (ESC R).
START = b"\x1b@" + b"\x1c." + b"\x1bR\x00"


def printable(text: str) -> str:
    """Return the nearest letters that the printer has.

    Commands start with a control byte, so text that has none can only be printed.
    """
    letters = unicodedata.normalize("NFC", " ".join(text.replace("×", "x").split()))
    nearest = "".join(each if each in _LETTERS else anyascii(each) for each in letters)
    return "".join(each for each in nearest if each.isprintable())


def encode(rows: Sequence[Row], *, columns: int, open_drawer: bool = False) -> bytes:
    # Loading the library's list of printers is slow, and most halls never need it.
    from escpos.printer import Dummy

    printer = Dummy()
    printer.charcode(CODE_PAGE)
    if open_drawer:
        printer.cashdraw(2)
    for row in rows:
        _draw(printer, row, columns)
    if rows:
        printer.cut()
    return START + bytes(printer.output)


def _draw(printer: "Dummy", row: Row, columns: int) -> None:
    if row.style == "cut":
        printer.cut(mode="PART")
        return
    large = row.style in ("title", "stamp", "total")
    centred = row.style in ("title", "stamp", "centre", "barcode", "qr")
    printer.set(
        align="center" if centred else "left",
        bold=large,
        double_height=large,
        normal_textsize=not large,
    )
    if row.style == "barcode":
        code = "".join(each for each in row.text if each.isascii() and each.isalnum())
        printer.ln()
        printer.barcode("{B" + code, "CODE128", width=2, function_type="B", align_ct=False)
        return
    if row.style == "qr":
        printer.qr(printable(row.text), size=6, native=True)
        return
    for line in _lines(row, columns):
        printer.textln(line)


def _lines(row: Row, columns: int) -> list[str]:
    text, figure = printable(row.text), printable(row.figure)
    if row.style == "rule":
        return ["-" * columns]
    if row.style == "cells":
        words = text.split()
        return ["".join(word.center(columns // len(words)) for word in words)]
    if row.style == "stamp":
        text = f"*** {text} ***"
    lines = textwrap.wrap(text, columns, initial_indent="  " * (row.style == "note")) or [""]
    if row.style == "signature":
        return ["", "", "_" * columns, *lines]
    if figure and len(lines[-1]) + len(figure) >= columns:
        lines.append("")
    lines[-1] += figure.rjust(columns - len(lines[-1])) if figure else ""
    return lines
