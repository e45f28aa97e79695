"""This module reads a supplier's perm file, with no options. It takes all of it or none."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from core.sheets.files import Row, SheetError, quoted
from games.perms import cells as cell
from games.perms.blocks import is_in_blocks, one_face_a_line
from games.perms.layouts import Layout, from_headings, from_numbers
from games.perms.rows import MAX_FACES, PermSheet, tables
from games.rules.faces import LETTERS, MAX_FACE_NUMBER, NUMBERED, Squares, face_fault, pack
from games.rules.patterns import CENTRE

# This callback is given the lines read so far, and how many there are in all.
Progress = Callable[[int, int], None]

_SAMPLE_LINES = 40
_MAX_OTHER_LINES = 10_000
_ONE_A_LINE = (
    "Each line should hold a face number and its 24 or 25 squares, "
    "or each face should be a numbered block of 5 by 5, one below another."
)


@dataclass
class PermFile:
    faces: dict[int, bytes] = field(default_factory=dict)  # Packed, by face number.
    layout: str = ""
    other_lines: list[int] = field(default_factory=list)  # Titles, headings and remarks.

    @property
    def dual(self) -> bool:
        return len(next(iter(self.faces.values()))) == 48

    def warnings(self) -> list[str]:
        """List what is allowed, but is worth a look before the file is imported."""
        notes = []
        if gaps := max(self.faces) - min(self.faces) + 1 - len(self.faces):
            notes.append(f"Face numbers missing between the first and the last: {gaps:,}.")
        if twins := len(self.faces) - len(set(self.faces.values())):
            notes.append(f"Faces that repeat an earlier face under another number: {twins:,}.")
        return notes


def checksum(faces: Iterable[tuple[int, bytes]]) -> str:
    """Return the SHA-256 of the faces in number order, so that a file's layout cannot change it."""
    digest = hashlib.sha256()
    for number, packed in sorted(faces):
        digest.update(number.to_bytes(4, "big") + packed)
    return digest.hexdigest()


def read_perm(content: bytes, progress: Progress | None = None) -> PermFile:
    found: PermFile | None = None
    for table in tables(content):
        perm = _read_table(table, progress)
        if perm.faces and found:
            raise SheetError(
                f"Sheet {quoted(table.sheet)} holds faces, and so does an earlier sheet. "
                "Save each perm as a file of its own."
            )
        found = perm if perm.faces else found
    if found is None:
        raise SheetError(f"No faces were found in the file. {_ONE_A_LINE}")
    return found


def _read_table(table: PermSheet, progress: Progress | None) -> PermFile:
    perm = PermFile()
    rows: Iterator[Row] = (row for row in table.rows if row.cells)
    first_rows = list(islice(rows, 2 * _SAMPLE_LINES))
    rows, in_blocks = chain(first_rows, rows), is_in_blocks(first_rows)
    if in_blocks:
        rows = one_face_a_line(rows, table.sheet, perm.other_lines)
    lines = _face_lines(rows, perm.other_lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    if not any(_looks_like_face(row.cells) or _is_rounded(row.cells) for row, _ in sample):
        return perm
    line_of: dict[int, int] = {}
    row = sample[0][0]
    try:
        guess = sample[0][1] or _guess([row.cells for row, _ in sample])
        perm.layout = "blocks of 5 by 5" if in_blocks else guess.description
        for row, headed in chain(sample, lines):
            number, squares = _read_face(row.cells, headed or guess)
            if number in line_of:
                raise _LineFault(f"face number {number} is already on line {line_of[number]}.")
            _add(perm, number, pack(squares))
            line_of[number] = row.line
            if progress and len(line_of) % 1000 == 0:
                progress(row.line, table.lines)
    except _LineFault as fault:
        raise SheetError(str(fault), row.line, table.sheet) from None
    return perm


class _LineFault(Exception):
    pass


def _face_lines(rows: Iterator[Row], others: list[int]) -> Iterator[tuple[Row, Layout | None]]:
    """Yield the lines that ought to be faces, each with the layout of the headings above it."""
    headed, started = None, False
    for row in rows:
        if _is_meant_as_face(row.cells, started):
            started = True
            yield row, headed
            continue
        headed = from_headings(row.cells) or headed
        others.append(row.line)
        if len(others) > _MAX_OTHER_LINES:
            raise SheetError(f"Most lines of the file are not faces. {_ONE_A_LINE}")


def _is_meant_as_face(cells: list[str], started: bool) -> bool:
    """Say whether a line is meant as a face, so that a damaged one is refused and not skipped."""
    filled = [text for text in cells if text]
    if cell.TOTALS.match(filled[0]):
        return False
    if started:
        return cell.face_number(filled[0]) is not None or _looks_like_face(filled)
    if filled[-24:] in ([str(n) for n in range(start, start + 24)] for start in (1, 2, 3)):
        return False  # Columns headed 1, 2, 3, …
    only_numbers = len(filled) > 1 and all(map(cell.square, filled))
    return only_numbers or _looks_like_face(filled) or _is_rounded(filled)


def _looks_like_face(cells: list[str]) -> bool:
    numbers = (text for text in cells if text[:1].isdigit() or cell.square(text))
    if len(list(islice(numbers, 10))) == 10:
        return True
    return any(sum(map(str.isdigit, text)) >= 30 for text in cells)


def _is_rounded(cells: list[str]) -> bool:
    """Say whether this is a packed line that a spreadsheet took for one huge number."""
    return bool(re.fullmatch(r"\d[.,]\d+E\+?[45]\d", cells[-1], re.IGNORECASE))


def _guess(sample: list[list[str]]) -> Layout:
    layout = from_numbers(sample)
    if layout is None and _is_rounded(sample[0]):
        text = sample[0][-1]
        raise _LineFault(f"{quoted(text)} is not a face.{cell.why_unreadable(text)}")
    if layout is None:
        raise _LineFault(f"this is not a 75-ball face, by row or by column. {_ONE_A_LINE}")
    return layout


def _read_face(cells: list[str], layout: Layout) -> tuple[int, Squares]:
    cells = layout.cut(cells)
    if layout.number_at is None:
        raise _LineFault("the face has no face number. Put it first or last on each line.")
    if len(cells) not in layout.widths:
        raise _LineFault(
            f"this line has {len(cells)} values where a face has {layout.widths[0]}. "
            "Look for a missing or extra number."
        )
    texts = [cells[at] for at in layout.squares_at]
    number = _face_number(cells[layout.number_at], decimals=texts[0].endswith((".000", ",000")))
    held = [numbers for numbers in map(cell.square, texts) if numbers is not None]
    if len(held) < len(texts):
        at, text = next((at, text) for at, text in enumerate(texts) if cell.square(text) is None)
        raise _LineFault(
            f"face {number} has {quoted(text)} under {LETTERS[NUMBERED[at] % 5]}, "
            f"which is not a bingo number.{cell.why_unreadable(text)}"
        )
    squares = (*held[:CENTRE], (), *held[CENTRE:])
    if fault := face_fault(squares):
        raise _LineFault(f"face {number} {fault}.")
    return number, squares


def _face_number(text: str, *, decimals: bool) -> int:
    if not text:
        raise _LineFault("the face has no face number.")
    number = cell.face_number(text, decimals=decimals)
    if number is None or number > MAX_FACE_NUMBER:
        advice = cell.why_unreadable(text) or " It should be a whole number of up to nine digits."
        raise _LineFault(f"{quoted(text)} is not a face number.{advice}")
    return number


def _add(perm: PermFile, number: int, packed: bytes) -> None:
    if len(perm.faces) == MAX_FACES:
        raise _LineFault(f"a perm holds at most {MAX_FACES:,} faces. Split the file.")
    if perm.faces and perm.dual != (len(packed) == 48):
        kinds = ("is not", "are") if perm.dual else ("is", "are not")
        raise _LineFault(f"face {number} {kinds[0]} Dual Dab, and the faces above it {kinds[1]}.")
    perm.faces[number] = packed
