"""This module turns a file's bytes into numbered rows of cells, however the file was saved."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from core.subprocesses.launcher import Child, ChildFailed, ChildTooSlow
from games.perms.workbooks import read_sheets

MAX_FILE_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 500_000_000  # An .ods file takes over 100 bytes for each square.
MAX_FACES = 100_000
MAX_LINES = 10 * MAX_FACES  # A face laid out as a block takes about eight.
MAX_LINE_LENGTH = 4000
MAX_SHEETS = 20
WORKBOOK_SECONDS = 120

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_WORKBOOK_MARKS = (b"PK", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_SAVE_AS_CSV = "Save the faces as CSV, and try again."


class PermFileError(ValueError):
    """This error refuses a whole file. Its message names the line at fault, if there is one."""

    def __init__(self, cause: str, line: int | None = None, sheet: str = "") -> None:
        place = f"Sheet “{sheet}”, line {line}" if sheet else f"Line {line}"
        super().__init__(f"{place}: {cause}" if line else cause)
        self.line = line


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class PermSheet:
    """This holds the rows of a text file, or of one sheet of a workbook."""

    rows: Iterator[Row]
    lines: int
    sheet: str = ""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise PermFileError(
            f"The file is larger than {MAX_FILE_BYTES // 1_000_000} MB, the limit for a perm. "
            "Check that it is the right file, or split it."
        )


def tables(content: bytes) -> Iterator[PermSheet]:
    check_size(len(content))
    if content.startswith(_WORKBOOK_MARKS):
        yield from _sheets(content)
    else:
        yield _text_table(_decode(content))


def _decode(content: bytes) -> str:
    decoded = from_bytes(content, cp_isolation=_ENCODINGS).best()
    text = str(decoded).replace("\ufeff", "").rstrip("\x1a\x00")
    if decoded is None or text.count("\x00") > 3 or text.startswith("%PDF"):
        raise PermFileError(
            f"This is not a text file or a workbook, or it is damaged. {_SAVE_AS_CSV}"
        )
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise PermFileError(f"This was saved as a web page or as XML. {_SAVE_AS_CSV}")
    return text


def _text_table(text: str) -> PermSheet:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise _too_long()
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise PermFileError("this line is far too long. Put one face on each line.", number)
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
    if content.startswith(b"PK"):
        _check_archive(content)
    try:
        with Child(seconds=WORKBOOK_SECONDS, quiet=True) as child:
            sheets = child.call(read_sheets, content, MAX_FILE_BYTES)
    except ChildTooSlow:
        raise _too_large() from None
    except ChildFailed:
        raise _damaged() from None
    if sheets is None:
        raise _too_large()
    if len(sheets) > MAX_SHEETS:
        raise PermFileError(f"The workbook has more than {MAX_SHEETS} sheets. {_SAVE_AS_CSV}")
    for name, lines in sheets:
        if len(lines) > MAX_LINES:
            raise _too_long()
        rows = (Row(at, _trimmed(line.split("\t"))) for at, line in enumerate(lines, start=1))
        yield PermSheet(rows, len(lines), name if sheets[1:] else "")


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _damaged() from error
    if unpacked > MAX_UNZIPPED_BYTES:
        raise _too_large()


def _too_large() -> PermFileError:
    return PermFileError(f"The workbook is too large once unpacked. {_SAVE_AS_CSV}")


def _damaged() -> PermFileError:
    return PermFileError(
        "This is not a workbook that can be read: it may be damaged, zipped, locked by a password, "
        f"or have a stray cell far from the faces. {_SAVE_AS_CSV}"
    )


def _too_long() -> PermFileError:
    return PermFileError(
        f"The file has more than {MAX_LINES:,} lines. A perm holds at most {MAX_FACES:,} faces."
    )
