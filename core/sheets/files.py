"""This module turns a file's bytes into text, or into a workbook's sheets."""

import io
import re
import zipfile
from typing import NamedTuple

from charset_normalizer import from_bytes

from core.sheets.workbooks import read_sheets
from core.subprocesses.launcher import Child, ChildFailed, ChildTooSlow

MAX_SHEETS = 20

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_32"]
_NOT_PLAIN = re.compile(r"[^\x00\t-\r -~À-ÿ]")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_SAVE_AS_CSV = "Save it as CSV, and try again."


class SheetError(ValueError):
    """This error refuses a whole file. Its message names the line at fault, if there is one."""

    def __init__(self, cause: str, line: int | None = None, sheet: str = "") -> None:
        place = f"Sheet “{sheet}”, line {line}" if sheet else f"Line {line}"
        super().__init__(f"{place}: {cause}" if line else cause)
        self.line = line


class Row(NamedTuple):
    line: int
    cells: list[str]


class WorkbookLimits(NamedTuple):
    unzipped_bytes: int
    characters: int
    cell_length: int
    seconds: int


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:30])
    return f"“{shown}{'…' if len(text) > 30 else ''}”"


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_MARKS)


def text_of(content: bytes) -> str:
    """Return a text file's text, with every line ended by a line feed."""
    # The library's scoring takes a short list of names and amounts for noise, and then refuses
    # cp1252 or garbles UTF-8. Given one byte to score, it takes UTF-8 wherever that is valid.
    decoded = from_bytes(
        content, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=100
    ).best()
    text = str(decoded).replace("\ufeff", "").rstrip("\x1a\x00")
    # Plain letters with zeros between them are UTF-16 that lacks its mark.
    is_binary = text.count("\x00") > 3 and _NOT_PLAIN.search(text)
    if decoded is None or is_binary or text.startswith("%PDF"):
        raise SheetError(f"This is not a text file or a workbook, or it is damaged. {_SAVE_AS_CSV}")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise SheetError(f"This was saved as a web page or as XML. {_SAVE_AS_CSV}")
    return text.replace("\x00", "").replace("\r\n", "\n").replace("\r", "\n")


def sheets_of(content: bytes, limits: WorkbookLimits) -> list[tuple[str, list[str]]]:
    """Return each visible sheet's name, and its lines with tabs between the cells.

    A workbook's only sheet has no name, since a message need not mention it.
    """
    if content.startswith(b"PK") and _unzipped_size(content) > limits.unzipped_bytes:
        raise _too_large()
    try:
        with Child(seconds=limits.seconds, quiet=True) as child:
            sheets = child.call(read_sheets, content, limits.characters, limits.cell_length)
    except ChildTooSlow:
        raise _too_large() from None
    except ChildFailed:
        raise _damaged() from None
    if sheets is None:
        raise _too_large()
    if len(sheets) > MAX_SHEETS:
        raise SheetError(f"The workbook has more than {MAX_SHEETS} sheets. {_SAVE_AS_CSV}")
    return [(name if sheets[1:] else "", lines) for name, lines in sheets]


def _unzipped_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _damaged() from error


def _too_large() -> SheetError:
    return SheetError(f"The workbook is too large once unpacked. {_SAVE_AS_CSV}")


def _damaged() -> SheetError:
    return SheetError(
        "This is not a workbook that can be read: it may be damaged, zipped, locked by a password, "
        f"or have a stray cell far from the rest. {_SAVE_AS_CSV}"
    )
