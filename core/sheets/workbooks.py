"""This module reads each sheet of a workbook as lines of tab-separated text.

It runs in a child process because a sheet is held whole in memory, and one stray cell far from the
rest can ask for gigabytes.
"""

import sys
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_MEMORY_BYTES = 1_500_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 64


def _text(value: object, length: int) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows no more, and a sum has noise beyond that.
    return " ".join(str(value)[:length].split())


def _lines(sheet: "CalamineSheet", length: int) -> list[str]:
    rows = sheet.to_python(skip_empty_area=False)
    return [
        "\t".join(_text(each, length) for each in row[:MAX_COLUMNS]).rstrip("\t") for row in rows
    ]


def read_sheets(
    content: bytes, most_characters: int, cell_length: int
) -> list[tuple[str, list[str]]] | None:
    """Return each visible sheet's name and lines, or None if there is too much.

    Call it only in a child process, whose memory it limits for good.
    """
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "win32":
        from core.subprocesses.windows_jobs import limit_memory

        limit_memory(MAX_MEMORY_BYTES)
    else:
        import resource

        with suppress(ValueError, OSError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    sheets, written = [], 0
    for each in book.sheets_metadata:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > MAX_CELLS:
                return None
            lines = _lines(sheet, cell_length)
            written += len(lines) + sum(map(len, lines))
            if written > most_characters:
                return None
            sheets.append((each.name, lines))
    return sheets
