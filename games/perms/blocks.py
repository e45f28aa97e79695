"""This module reads faces laid out as printed: five lines of five, with the number nearby."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from core.sheets.files import Row, SheetError
from games.perms import cells as cell
from games.perms.rows import MAX_FACES

_SIDE = 5
_LABEL = re.compile(
    r"(?:(?:bingo|card|carte|face|grille|number|num[eé]ro|n[o°º]|id)[\s.:#_-]*)*(.*)", re.IGNORECASE
)
# A number among other words, as in "Blue series, card 18001".
_NAMED = re.compile(r"\b(?:card|carte|face)(?: n[o°º])?[\s.:#]*(\d+)(?:$|,?\s+\D)", re.IGNORECASE)


@dataclass
class _Block:
    """A block holds one face's lines, and any face numbers between it and the face before."""

    labels: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def _filled(row: Row) -> list[str]:
    """Return the cells that hold something, less any remarks to the right of a face."""
    cells = [sys.intern(text) for text in row.cells if text]  # A large perm repeats them often.
    while len(cells) > _SIDE and _numbers_in(row) >= 4 and cell.square(cells[-1]) is None:
        cells.pop()
    return cells


def _numbers_in(row: Row) -> int:
    return sum(bool(cell.square(text)) for text in row.cells)


def is_in_blocks(sample: Sequence[Row]) -> bool:
    """Tell from a file's first lines whether each face is spread over five of them."""
    counts = [_numbers_in(row) for row in sample]
    return sum(4 <= count <= 6 for count in counts) >= _SIDE and max(counts) < 2 * _SIDE


def one_face_a_line(rows: Iterable[Row], sheet: str, others: list[int]) -> Iterator[Row]:
    """Yield each block as its face number and 25 squares. Lines passed over go into `others`."""
    *blocks, end = _blocks(rows, sheet, others)
    if not blocks:
        return
    if len(blocks[0].rows[0].cells) > _SIDE and not any(each.labels for each in blocks[1:]):
        yield from (_numbered_beside(each, sheet) for each in blocks)
        return
    if end.labels and blocks[0].labels:
        raise SheetError(
            f"face number {end.labels[-1].cells[0]} has no squares below it. If the numbers are "
            "below their faces, take out the one above the first face.",
            end.labels[-1].line,
            sheet,
        )
    numbered_by = [*blocks[1:], end] if end.labels else blocks
    for block, labels in zip(blocks, (each.labels for each in numbered_by), strict=True):
        if not labels:
            raise SheetError(
                "this face has no face number. Put it on a line of its own, such as “Card 18001”.",
                block.rows[0].line,
                sheet,
            )
        if labels[1:]:
            cause = f"face number {labels[0].cells[0]} has no squares."
            raise SheetError(cause, labels[0].line, sheet)
        yield Row(labels[0].line, [*labels[0].cells, *_squares(block.rows, sheet)])


def _blocks(rows: Iterable[Row], sheet: str, others: list[int]) -> list[_Block]:
    """Group the lines. The last block has no squares: it holds what follows the last face."""
    blocks = [_Block()]
    for row in rows:
        filled, block = _filled(row), blocks[-1]
        words = " ".join(filled)
        if not any(map(str.isalnum, words)) or words.replace(" ", "").upper() == "BINGO":
            continue
        if _numbers_in(row) >= 3 and not cell.TOTALS.match(words):
            block.rows.append(Row(row.line, filled))
            if len(block.rows) == _SIDE:
                blocks.append(_Block())
            if len(blocks) > MAX_FACES + 1:
                cause = f"a perm holds at most {MAX_FACES:,} faces. Split the file."
                raise SheetError(cause, row.line, sheet)
        elif block.rows:
            raise _cut_short(block, sheet)
        elif (number := _label(words)) is not None:
            block.labels.append(Row(row.line, [str(number)]))
        else:
            others.append(row.line)
    if blocks[-1].rows:
        raise _cut_short(blocks[-1], sheet)
    return blocks


def _label(words: str) -> int | None:
    for match in (_LABEL.fullmatch(words), _NAMED.search(words)):
        if match and (number := cell.face_number(match[1].rstrip(":"))) is not None:
            return number
    return None


def _cut_short(block: _Block, sheet: str) -> SheetError:
    cause = f"the face that starts here has {len(block.rows)} of its 5 lines of numbers."
    return SheetError(cause, block.rows[0].line, sheet)


def _numbered_beside(block: _Block, sheet: str) -> Row:
    """Read a block whose face number starts its first line, and may start the other four too."""
    first, *rest = block.rows
    number = first.cells[0]
    repeated = all(row.cells[0] == number for row in rest)
    rows = [Row(row.line, row.cells[1:]) if repeated or row is first else row for row in block.rows]
    return Row(first.line, [number, *_squares(rows, sheet)])


def _squares(rows: Sequence[Row], sheet: str) -> list[str]:
    squares: list[str] = []
    for place, (line, cells) in enumerate(rows):
        if place == _SIDE // 2 and len(cells) == _SIDE - 1:
            cells = [*cells[:2], "FREE", *cells[2:]]
        if len(cells) != _SIDE:
            raise SheetError(
                f"this line has {len(cells)} values where a face’s line has 5. "
                "Look for a missing or extra number.",
                line,
                sheet,
            )
        squares += cells
    return squares
