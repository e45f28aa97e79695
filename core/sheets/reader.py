"""This module reads a list from a CSV file or a workbook. It takes all of it or none."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from core.sheets import dates, numbers
from core.sheets.columns import Layout, gist
from core.sheets.files import (
    Row,
    SheetError,
    WorkbookLimits,
    is_workbook,
    quoted,
    sheets_of,
    text_of,
)
from core.sheets.records import Habits, Record
from core.words import listed, long_date

MAX_LIST_BYTES = 2_000_000
MAX_COLUMNS = 64

_LIMITS = WorkbookLimits(
    unzipped_bytes=50_000_000, characters=MAX_LIST_BYTES, cell_length=1_000, seconds=30
)
_MOST_LINES = 50_000  # This counts the blank ones too.
_ROWS_ABOVE_HEADINGS = 30
_SEPARATORS = "\t;|,"  # A comma comes last because names and numbers hold them too.
_TOTAL = re.compile(r"(?i)(grand |sub-?|sous-)?(totals?|totaux|sum|somme)( général)? ?:?")
_BLANK = re.compile(r"[\s$`–—-]*")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e]")


class DateOrderNeeded(SheetError):
    """The file's dates can be read in more than one way. `choices` words each of them."""

    def __init__(self, record: Record, key: str, days: Mapping[dates.DateOrder, date]) -> None:
        either = " or ".join(dict.fromkeys(map(long_date, days.values())))
        cause = f"{quoted(record.text(key))} could be {either}. Say which."
        super().__init__(cause, record.line, record.habits.sheet)
        self.choices = {
            order: f"{dates.ORDERS[order]}: {long_date(day)}" for order, day in days.items()
        }


@dataclass(frozen=True)
class ReadList:
    records: list[Record]
    passed_over: list[str]  # The headings of the columns that were not read.


@dataclass(frozen=True)
class _Table:
    sheet: str
    places: Mapping[str, int]
    headings: Row | None
    rows: Sequence[Row]
    separator: str = ""


def read_list(
    content: bytes, layout: Layout, *, today: date, date_order: dates.DateOrder | None = None
) -> ReadList:
    if len(content) > MAX_LIST_BYTES:
        raise SheetError(
            f"The file is larger than {MAX_LIST_BYTES // 1_000_000} MB, the limit for a list. "
            "Check that it is the right file, or split it."
        )
    table = _of_workbook(content, layout) if is_workbook(content) else _of_text(content, layout)
    if lacking := layout.lacking(table.places):
        if table.headings:
            cause = f"no column is headed {listed(lacking)}. Check the headings."
            raise SheetError(cause, table.headings.line, table.sheet)
        raise SheetError(f"No line of the file has the headings {listed(lacking)}.")
    rows = [row for row in table.rows if _is_of_the_list(row, table)]
    if not rows:
        raise SheetError("The file has headings, and nothing below them.")
    if len(rows) > layout.most_rows:
        raise _too_long(layout)
    _check_shape(table, rows)
    headings = table.headings.cells if table.headings else []
    unread = [each for at, each in enumerate(headings) if each and at not in table.places.values()]
    return ReadList(_records(table, rows, layout, today, date_order), unread)


def _too_long(layout: Layout) -> SheetError:
    return SheetError(f"The file has more than {layout.most_rows:,} rows. Split it.")


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split())
    # Exports write ="007" to keep a spreadsheet from dropping the zeros.
    return "" if _BLANK.fullmatch(text) else re.sub(r'^="(.*)"$', r"\1", text)


def _of_workbook(content: bytes, layout: Layout) -> _Table:
    tables = []
    for name, lines in sheets_of(content, _LIMITS):
        filled = ((at, line) for at, line in enumerate(lines, start=1) if line)
        rows = [
            Row(at, [_tidy(cell) for cell in line.split("\t")])
            for at, line in islice(filled, 2 * layout.most_rows)
        ]
        table = _find_columns(rows, layout, name)
        if next(filled, None) and not layout.lacking(table.places):
            raise _too_long(layout)
        tables.append(table)
    whole = [each for each in tables if each.rows and not layout.lacking(each.places)]
    if whole[1:]:
        raise SheetError(
            f"The sheets {listed([quoted(each.sheet) for each in whole])} each hold such a list. "
            "Save the one that you want as a file of its own."
        )
    return max(whole or tables, key=lambda each: len(each.places), default=_Table("", {}, None, []))


def _of_text(content: bytes, layout: Layout) -> _Table:
    text = text_of(content).rstrip(f"\n {_SEPARATORS}")
    if not text:
        raise SheetError("The file is empty.")
    filled = sum(1 for _ in re.finditer(r"(?m)^[^\w\n]*\w", text))
    if filled > 2 * layout.most_rows or text.count("\n") > _MOST_LINES:
        raise _too_long(layout)

    def found_with(separator: str) -> int:
        try:
            first_rows = _split(text, separator, most=_ROWS_ABOVE_HEADINGS)
        except SheetError:
            return 0
        return len(_find_columns(first_rows, layout).places)

    separator = max(_SEPARATORS, key=found_with)
    return replace(_find_columns(_split(text, separator), layout), separator=separator)


def _split(text: str, separator: str, most: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line, width = 1, 0
    try:
        for cells in reader:
            below = [part for cell in cells for part in cell.split("\n")[1:]]
            if not most and width and any(part.count(separator) >= width - 1 for part in below):
                raise SheetError("a quotation mark is opened, and not closed.", line)
            if any(cells[MAX_COLUMNS:]):
                raise SheetError(f"there are more than {MAX_COLUMNS} columns.", line)
            if any(cells):
                rows.append(Row(line, [_tidy(cell) for cell in cells[:MAX_COLUMNS]]))
                width = max(width, len(cells))
            if len(rows) == most:
                break
            line = reader.line_num + 1
    except csv.Error as error:
        raise SheetError("a cell is far too long. Check its quotation marks.", line) from error
    return rows


def _find_columns(rows: Sequence[Row], layout: Layout, sheet: str = "") -> _Table:
    """Take as the headings whichever of the first rows names the most columns."""
    found = [layout.places(row.cells) for row in rows[:_ROWS_ABOVE_HEADINGS]]
    best = max(found, key=lambda each: (not layout.lacking(each), len(each)), default={})
    by_shape = layout.without_headings
    if by_shape and layout.lacking(best) and len(best) < 2 and (places := by_shape(rows)):
        return _Table(sheet, places, None, rows)
    if not best:
        return _Table(sheet, {}, None, [])
    at = found.index(best)
    return _Table(sheet, best, rows[at], rows[at + 1 :])


def _is_of_the_list(row: Row, table: _Table) -> bool:
    """Say no for a blank row, a total, and the headings where a new page repeats them."""
    filled = [cell for cell in row.cells if cell]
    words = [cell for cell in filled if not numbers.is_amount(cell)]
    read = [cell for at, cell in enumerate(row.cells) if at in table.places.values()]
    if not any(read) or (len(words) == 1 and _TOTAL.fullmatch(words[0])):
        return False
    return not (table.headings and row.cells == table.headings.cells)


def _check_shape(table: _Table, rows: Sequence[Row]) -> None:
    if not table.headings:
        return
    line, headings = table.headings
    said = [gist(each) for each in headings]
    for at in table.places.values():
        if said.count(said[at]) > 1:
            cause = f"two columns are headed {quoted(headings[at])}. Take one out."
            raise SheetError(cause, line, table.sheet)
    for row in rows if table.separator else ():
        if any(row.cells[len(headings) :]):
            raise SheetError(
                "there are more cells than headings. "
                f"Put quotation marks round any cell that holds a “{table.separator}”.",
                row.line,
            )


def _records(
    table: _Table, rows: Sequence[Row], layout: Layout, today: date, order: dates.DateOrder | None
) -> list[Record]:
    places = table.places
    cells = [
        {key: row.cells[at] for key, at in places.items() if at < len(row.cells)} for row in rows
    ]
    amounts = (text for row in cells for key, text in row.items() if layout[key].holds == "money")
    headings = {key: table.headings.cells[at] for key, at in places.items() if table.headings}
    habits = Habits(layout, headings, table.sheet, today.year, numbers.has_decimal_commas(amounts))
    records = [Record(row.line, each, habits) for row, each in zip(rows, cells, strict=True)]
    habits = replace(habits, date_order=order or _date_order(records, layout))
    return [replace(record, habits=habits) for record in records]


def _date_order(records: Sequence[Record], layout: Layout) -> dates.DateOrder:
    """Return the order that the file's own dates prove, or ask."""
    keys = [column.key for column in layout.columns if column.holds.endswith("date")]
    cells = [
        (record, key, dates.readings(record.text(key), record.habits.latest_year(key)))
        for record in records
        for key in keys
    ]
    orders = dates.orders_that_suit(found for _, _, found in cells)
    for record, key, found in cells:
        days = {order: found[order] for order in orders if order in found}
        if len(set(days.values())) > 1:
            raise DateOrderNeeded(record, key, days)
    return orders[0]
