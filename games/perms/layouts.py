"""This module finds where a line keeps its face number and its squares.

It goes by the headings, or else by the numbers themselves.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from games.perms import cells as cell
from games.rules.faces import COLUMNS, LETTERS, NUMBERED

_BY_ROW = tuple(range(25))
_BY_COLUMN = tuple(row * 5 + column for column in range(5) for row in range(5))
_SQUARE_HEADING = re.compile(r"([BINGO])[ _-]?0?([1-5])")
_NUMBER_HEADINGS = (r"FACE|CARD|CARTE|GRILLE", r"\bNUM|\bN[O°º]\b|#|\bID\b")


@dataclass(frozen=True)
class Layout:
    description: str
    number_at: int | None
    squares_at: tuple[int, ...]  # The cell of each square, by row, without the centre.
    widths: range  # How many cells a line may have.
    packed: int = 0  # If the line is one run of digits: how many two-digit squares it holds.

    def cut(self, cells: list[str]) -> list[str]:
        """Split a packed line into separate cells, and return any other line unchanged."""
        if not self.packed:
            return cells
        digits, size = "".join(cells).lstrip("'"), 2 * self.packed
        if len(digits) <= size:
            return _pairs(digits)
        if self.number_at == 0:
            return [digits[:-size], *_pairs(digits[-size:])]
        return [*_pairs(digits[:size]), digits[size:]]

    def fit(self, cells: list[str]) -> int:
        """Count the line's squares that this layout puts under the right letter."""
        cells = self.cut(cells)
        if len(cells) not in self.widths:
            return 0
        held = (cell.square(cells[at]) for at in self.squares_at)
        return sum(
            bool(numbers and numbers[0] in COLUMNS[square % 5])
            for square, numbers in zip(NUMBERED, held, strict=True)
        )


def from_headings(cells: list[str]) -> Layout | None:
    """Return the layout of a heading line such as "face, B1, I1, …", or None.

    The headings may be in any order, and there may be extra columns.
    """
    headings = [text.upper().replace("_", " ").strip("'\" ") for text in cells]
    found: dict[int, int] = {}
    for at, heading in enumerate(headings):
        if match := _SQUARE_HEADING.fullmatch(heading):
            found.setdefault((int(match[2]) - 1) * 5 + LETTERS.index(match[1]), at)
    if not found.keys() >= set(NUMBERED):
        return None
    others = [at for at, text in enumerate(headings) if text and not _SQUARE_HEADING.match(text)]
    for words in _NUMBER_HEADINGS:
        others = [at for at in others if re.search(words, headings[at])] or others
    if len(others) != 1:
        return None
    squares_at = tuple(found[square] for square in NUMBERED)
    widths = range(max(*squares_at, others[0]) + 1, len(cells) + 1)
    return Layout("under the headings B1 to O5", others[0], squares_at, widths)


def from_numbers(sample: Sequence[list[str]]) -> Layout | None:
    """Return the layout that best fits these lines, or None.

    Several lines are used so that a bad one is blamed, and not all the rest.
    """
    filled = Counter(at for cells in sample for at, text in enumerate(cells) if text)
    columns = sorted(at for at, lines in filled.items() if 2 * lines >= len(sample))
    fits = {layout: sum(map(layout.fit, sample)) for layout in _candidates(columns)}
    best = max(fits, key=lambda layout: fits[layout])
    return best if fits[best] > 8 * len(sample) else None


def _candidates(columns: list[int]) -> Iterator[Layout]:
    """Yield every known layout over the columns in use, skipping the empty ones."""
    orders = {"by row": _BY_ROW, "by column": _BY_COLUMN}
    for number, order, count, packed in product(
        ("first", "last", None), orders, (25, 24), (False, True)
    ):
        width = count + (number is not None)
        places = range(width) if packed else columns
        if len(places) != width or (packed and number is None):
            continue
        sequence = [square for square in orders[order] if count == 25 or square in NUMBERED]
        start = int(number == "first")
        words = [order, f"face number {number}"]
        if count == 24:
            words.append("no centre")
        if packed:
            words.append("packed digits")
        yield Layout(
            description=", ".join(words),
            number_at={"first": places[0], "last": places[-1], None: None}[number],
            squares_at=tuple(places[start + sequence.index(square)] for square in NUMBERED),
            widths=range(places[-1] + 1, places[-1] + 2),
            packed=count if packed else 0,
        )


def _pairs(digits: str) -> list[str]:
    return [digits[at : at + 2] for at in range(0, len(digits), 2)]
