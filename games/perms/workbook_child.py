"""A program that reads a workbook from its input, and writes each sheet as tab-separated text.

It runs apart because a sheet is held whole: one stray far cell can ask for gigabytes.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 1_500_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 64
MAX_CELL_LENGTH = 100
TOO_LARGE = 3  # As an exit status.


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return " ".join(str(value)[:MAX_CELL_LENGTH].split())


def _lines(sheet: CalamineSheet) -> list[str]:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        sys.exit(TOO_LARGE)
    rows = sheet.to_python(skip_empty_area=False)
    return ["\t".join(map(_text, row[:MAX_COLUMNS])).rstrip("\t") for row in rows]


def main(most_characters: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets, written = [], 0
    for each in book.sheets_metadata:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            lines = _lines(book.get_sheet_by_name(each.name))
            written += len(lines) + sum(map(len, lines))
            if written > most_characters:
                sys.exit(TOO_LARGE)
            sheets.append((each.name, lines))
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main(int(sys.argv[1]))
