"""This module says what paper the hall can print, and how many sheets a run takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

MAX_SHEETS = 600
FORMATS = {1: (1, 1), 3: (1, 3), 6: (2, 3), 9: (3, 3)}  # Faces a page: across, down.
_BLACK, _WHITE = "#000000", "#ffffff"
# Each entry holds the border's colour, and an ink that can be read on it.
COLOURS = {
    "blue": ("#1d5fc4", _WHITE),
    "orange": ("#f28c1b", _BLACK),
    "green": ("#1c7f3c", _WHITE),
    "yellow": ("#f7d417", _BLACK),
    "pink": ("#f58fbd", _BLACK),
    "grey": ("#a9aeb5", _BLACK),
    "red": ("#c62828", _WHITE),
    "purple": ("#7440b0", _WHITE),
    "brown": ("#7b4b26", _WHITE),
    "olive": ("#6b7120", _WHITE),
    "aqua": ("#5fd3d6", _BLACK),
    "tan": ("#d8b98c", _BLACK),
    "black": (_BLACK, _WHITE),
    "white": (_WHITE, _BLACK),
}


@dataclass(frozen=True)
class PrintRun:
    """A print run is books with one page of each colour, filled from the perm in number order.

    A run with only one colour is a special.
    """

    perm: str
    serial: str
    colours: Sequence[str]
    on: int
    books: int
    large_print: bool = False
    title: str = ""

    @property
    def faces_needed(self) -> int:
        return self.books * len(self.colours) * self.on

    @property
    def grid(self) -> tuple[int, int]:
        """Return the faces across and down a sheet. Large print puts two faces on each sheet."""
        return (1, 2) if self.large_print and self.on > 1 else FORMATS[self.on]

    @property
    def sheets_a_page(self) -> int:
        return ceil(self.on / (self.grid[0] * self.grid[1]))

    @property
    def sheets(self) -> int:
        return self.books * len(self.colours) * self.sheets_a_page
