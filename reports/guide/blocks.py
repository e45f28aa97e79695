"""The game guide is made of these blocks. Its page and its PDF both draw them, so they agree."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Cell:
    text: str = ""
    note: str = ""
    mask: int = 0  # A pattern to draw beside the text.
    colour: str = ""


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"
    text: str


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"
    text: str


@dataclass(frozen=True)
class Points:
    kind: ClassVar = "points"
    points: tuple[str, ...]


@dataclass(frozen=True)
class GuideTable:
    kind: ClassVar = "table"
    heads: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    figures: bool = False  # Every column after the first holds figures.


Block = Heading | Text | Points | GuideTable


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Guide:
    hall: str
    address: str
    dated: str
    responsible_play: str
    chapters: tuple[Chapter, ...]


def row(*cells: str | Cell) -> tuple[Cell, ...]:
    return tuple(Cell(each) if isinstance(each, str) else each for each in cells)
