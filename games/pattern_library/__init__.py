"""This package reads the patterns that every hall starts with from the pictures in its folder.

A file holds one group. Each pattern is a line `Name: move move`, then five rows. Grids side by side
are alternatives. The moves are turn, mirror, slide, apart and any=N.
"""

from collections.abc import Iterator
from importlib.resources import files

from games.rules.patterns import Drawing

_FILES = {
    "Standard": "standard.txt",
    "Lines and corners": "lines.txt",
    "Blocks and shapes": "blocks.txt",
    "Crazy and roving": "crazy.txt",
    "Letters and numbers": "letters.txt",
    "Pictures": "pictures.txt",
}


def _read(file_name: str) -> Iterator[tuple[str, Drawing]]:
    text = files(__name__).joinpath(file_name).read_text(encoding="utf-8")
    for block in text.strip().split("\n\n"):
        heading, *rows = block.splitlines()
        name, _, moves = heading.partition(":")
        grids = ["".join(five) for five in zip(*(row.split() for row in rows), strict=True)]
        options = dict(_option(move) for move in moves.split())
        yield name, Drawing.model_validate({"grids": grids, **options})


def _option(move: str) -> tuple[str, int | bool]:
    return ("any_of", int(move[4:])) if move.startswith("any=") else (move, True)


GROUPS: dict[str, dict[str, Drawing]] = {group: dict(_read(at)) for group, at in _FILES.items()}
LIBRARY: dict[str, Drawing] = {
    name: drawing for group in GROUPS.values() for name, drawing in group.items()
}
