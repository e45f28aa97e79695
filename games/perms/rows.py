"""This module turns a file's bytes into numbered rows of cells, however the file was saved."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from core.sheets.files import Row, SheetError, WorkbookLimits, is_workbook, sheets_of, text_of

MAX_FILE_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 500_000_000  # An .ods file takes over 100 bytes for each square.
MAX_FACES = 100_000
MAX_LINES = 10 * MAX_FACES  # A face laid out as a block takes about eight.
MAX_LINE_LENGTH = 4000
WORKBOOK_SECONDS = 120

_LIMITS = WorkbookLimits(MAX_UNZIPPED_BYTES, MAX_FILE_BYTES, 100, WORKBOOK_SECONDS)


@dataclass(frozen=True)
class PermSheet:
    """This holds the rows of a text file, or of one sheet of a workbook."""

    rows: Iterator[Row]
    lines: int
    sheet: str = ""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise SheetError(
            f"The file is larger than {MAX_FILE_BYTES // 1_000_000} MB, the limit for a perm. "
            "Check that it is the right file, or split it."
        )


def tables(content: bytes) -> Iterator[PermSheet]:
    check_size(len(content))
    if is_workbook(content):
        yield from _sheets(content)
    else:
        yield _text_table(text_of(content))


def _text_table(text: str) -> PermSheet:
    if text.count("\n") > MAX_LINES:
        raise _too_long()
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise SheetError("this line is far too long. Put one face on each line.", number)
    _join_wrapped_cells(lines)
    separator = _separator(lines)
    rows = (Row(number, _split(line, separator)) for number, line in enumerate(lines, start=1))
    return PermSheet(rows, len(lines))


def _join_wrapped_cells(lines: list[str]) -> None:
    """Mend a short quoted cell that holds a line break, such as a wrapped heading."""
    for at in range(len(lines) - 1):
        line, below = lines[at], lines[at + 1]
        if line.count('"') % 2 and len(line) - line.rfind('"') < 40 and 0 <= below.find('"') < 40:
            lines[at], lines[at + 1] = f"{line} {below}", ""


def _separator(lines: list[str]) -> str | None:
    """Return the mark that most often cuts a line into enough cells, or None for spaces."""
    sample = list(islice((line for line in lines if line.strip()), 200))
    # A comma comes last because it is also a decimal mark.
    marks = "\t;|,"
    # A whole face takes at least 24 cells, and one line of a block takes 5.
    widths = [max(len(line.split()), *(line.count(mark) + 1 for mark in marks)) for line in sample]
    cells = 5 if sum(5 <= width < 24 for width in widths) > len(widths) / 2 + 1 else 24
    votes = {mark: sum(line.count(mark) >= cells - 1 for line in sample) for mark in marks}
    best = max(votes, key=lambda mark: votes[mark])
    spaced = sum(len(line.split()) >= cells for line in sample)
    return best if votes[best] and 2 * votes[best] >= spaced else None


def _split(line: str, separator: str | None) -> list[str]:
    if separator is None:
        line = re.sub(r"(?i)free\s+space", "FREE", re.sub(r"\s*/\s*", "/", line))
        cells = re.findall(r'[^\s,;|"]+', line)
    elif '"' in line:
        # A line at a time, so that a stray quotation mark cannot swallow the faces below it.
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return _trimmed([cell.strip() for cell in cells])


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _sheets(content: bytes) -> Iterator[PermSheet]:
    for name, lines in sheets_of(content, _LIMITS):
        if len(lines) > MAX_LINES:
            raise _too_long()
        rows = (Row(at, _trimmed(line.split("\t"))) for at, line in enumerate(lines, start=1))
        yield PermSheet(rows, len(lines), name)


def _too_long() -> SheetError:
    return SheetError(
        f"The file has more than {MAX_LINES:,} lines. A perm holds at most {MAX_FACES:,} faces."
    )
