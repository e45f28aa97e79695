"""This module writes CSV and XLSX. Money is a number of dollars, and text is never a formula."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from textwrap import wrap
from typing import Any
from zoneinfo import ZoneInfo

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from reports.formats.words import shown
from reports.framework.results import Cell, Table, value_of
from reports.framework.running import ReportOutput

LOOKS_LIKE_A_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
NUMBER_FORMATS = {
    "money": '"$"#,##0.00;[Red]-"$"#,##0.00',
    "count": "#,##0",
    "serial": "0",
    "percent": "0.00%",
    "day": "yyyy-mm-dd",
    "moment": "yyyy-mm-dd h:mm AM/PM",
}
BOLD = Font("Calibri", 11, bold=True)
HEADING = {
    "font": Font("Calibri", 11, bold=True, color="FFFFFF"),
    "fill": PatternFill("solid", fgColor="17143A"),
}
TOTAL = {"font": BOLD, "border": Border(top=Side(style="thin"))}
LEFT = Alignment(horizontal="left")
WRAPPED = Alignment(horizontal="left", vertical="top", wrap_text=True)
OVER = {False: LEFT, True: Alignment(horizontal="right", indent=2)}  # Clear of the filter's arrow.
WIDEST = 60
LINE_POINTS = 15


def _plain(cell: Cell, kind: str, zone: ZoneInfo) -> Any:
    value = value_of(cell)
    if isinstance(value, datetime):
        return value.astimezone(zone).replace(tzinfo=None, microsecond=0)
    if kind in ("money", "percent") and isinstance(value, int | float):
        return Decimal(round(value)).scaleb(-2)
    return value


def _harmless(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    risky = isinstance(value, str) and LOOKS_LIKE_A_FORMULA.match(value)
    return f"'{value}" if risky else value


def csv_file(output: ReportOutput) -> bytes:
    """Write one table. It has no total row, so that a column can simply be summed."""
    table = (
        output.result.table(output.request.table)
        if output.request.table
        else output.result.tables[0]
    )
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        _harmless(f"{column.label} (%)" if column.kind == "percent" else column.label)
        for column in table.columns
    )
    for row in table.rows:
        cells = zip(row, table.columns, strict=True)
        writer.writerow(_harmless(_plain(cell, c.kind, output.request.zone)) for cell, c in cells)
    return out.getvalue().encode()


def _cell(sheet: Any, cell: Cell, kind: str, zone: ZoneInfo, **style: Any) -> Any:
    value = _plain(cell, kind, zone)
    if isinstance(value, str):
        written = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        written.data_type = "s"
        written.quotePrefix = bool(LOOKS_LIKE_A_FORMULA.match(value))
        if len(value) > WIDEST:
            written.alignment = WRAPPED
    else:
        written = WriteOnlyCell(sheet, value / 100 if kind == "percent" and value else value)
        written.number_format = NUMBER_FORMATS.get(kind, "General")
        if kind in ("day", "moment", "serial"):
            written.alignment = LEFT
    for name, setting in style.items():
        setattr(written, name, setting)
    return written


def _append(sheet: Any, number: int, cells: list[Any]) -> None:
    """Add a row and set its height, since LibreOffice does not grow a row for wrapped text."""
    texts = (cell.value for cell in cells if isinstance(cell.value, str))
    lines = max((len(wrap(text, WIDEST)) for text in texts if len(text) > WIDEST), default=1)
    if lines > 1:
        sheet.row_dimensions[number].height = lines * LINE_POINTS
    sheet.append(cells)


def _new_sheet(book: Any, title: str, output: ReportOutput) -> Any:
    """Add a sheet that prints one page wide, under a header that says what it is."""
    sheet = book.create_sheet(re.sub(r"[\[\]:*?/\\']", " ", title)[:29].strip())
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    heading = " · ".join(filter(None, [_hall(output), output.title, output.period]))
    sheet.oddHeader.left.text = ILLEGAL_CHARACTERS_RE.sub("", heading).replace("&", "&&")
    sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "Page &P of &N"
    return sheet


def _hall(output: ReportOutput) -> str:
    return f"{output.hall}{' (PRACTICE)' if output.practice else ''}"


def _add_table(book: Any, table: Table, output: ReportOutput) -> None:
    sheet, zone = _new_sheet(book, table.title, output), output.request.zone
    sample = [*table.rows[:200], *filter(None, [table.total_row])]
    for index, column in enumerate(table.columns):
        longest = max((len(shown(row[index], column.kind, zone)) for row in sample), default=0)
        longest = len(NUMBER_FORMATS["moment"]) if column.kind == "moment" else longest
        width = min(max(longest, len(column.label) + 3) + 3, WIDEST)
        sheet.column_dimensions[get_column_letter(index + 1)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(table.rows) + 1}"
    sheet.print_title_rows = "1:1"

    def add(number: int, row: Sequence[Cell], **style: Any) -> None:
        pairs = zip(row, table.columns, strict=True)
        _append(sheet, number, [_cell(sheet, cell, c.kind, zone, **style) for cell, c in pairs])

    sheet.append(
        [
            _cell(sheet, each.label, "text", zone, alignment=OVER[each.numeric], **HEADING)
            for each in table.columns
        ]
    )
    rows, foot = table.rows_and_foot
    for number, row in enumerate(rows, start=2):
        add(number, row)
    if foot:
        add(len(rows) + 2, foot, **TOTAL)


def _add_about(book: Any, output: ReportOutput) -> None:
    sheet, zone, result = _new_sheet(book, "About", output), output.request.zone, output.result
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 28, WIDEST + 4
    lines: list[tuple[str, Cell, str]] = [
        ("Report", output.title, "text"),
        ("Hall", _hall(output), "text"),
        ("Covers", output.scope, "text"),
        ("Made", output.at, "moment"),
        ("Latest audit entry", output.audit_entry, "serial"),
        *((stat.label, stat.value, stat.kind) for stat in result.stats),
        *((table.title, table.note, "text") for table in result.tables if table.note),
        *(("Note", note, "text") for note in result.notes),
    ]
    for number, (label, value, kind) in enumerate(lines, start=1):
        heading = _cell(sheet, label, "text", zone, font=BOLD, alignment=WRAPPED)
        _append(sheet, number, [heading, _cell(sheet, value, kind, zone, alignment=WRAPPED)])


def xlsx_file(output: ReportOutput) -> bytes:
    book = Workbook(write_only=True)
    book.security = None  # Some spreadsheet programs complain of an empty one.
    for table in output.result.tables_shown:
        _add_table(book, table, output)
    _add_about(book, output)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
