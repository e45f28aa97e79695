"""These rules turn a pattern's drawing into the ways of covering it.

A square is row * 5 + column. A mask has bit `1 << square` set for each of its squares.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

CENTRE = 12
CENTRE_BIT = 1 << CENTRE
MAX_GRIDS = 12
MAX_WAYS = 1000


class Drawing(BaseModel):
    """One or more grids, any of which wins, and the moves that give further ways."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    grids: tuple[str, ...]
    turn: bool = False
    mirror: bool = False
    slide: bool = False
    any_of: int = Field(default=1, ge=1, le=24)
    apart: bool = False  # With any_of: the shapes may not share a square.

    @field_validator("grids")
    @classmethod
    def _check_grids(cls, grids: tuple[str, ...]) -> tuple[str, ...]:
        if not 1 <= len(grids) <= MAX_GRIDS:
            raise ValueError(f"A pattern has from 1 to {MAX_GRIDS} grids.")
        for drawn in grids:
            if len(drawn) != 25 or set(drawn) - {"X", "."}:
                raise ValueError("A grid is 25 characters, each an X or a full stop.")
            if not mask_of(drawn) & ~CENTRE_BIT:
                raise ValueError("Mark at least one square besides the free centre on each grid.")
        return grids

    @model_validator(mode="after")
    def _check_ways(self) -> Self:
        ways(self)
        return self


def mask_of(drawn: str) -> int:
    return sum(1 << square for square, mark in enumerate(drawn) if mark == "X")


def squares(mask: int) -> list[int]:
    return [square for square in range(25) if mask >> square & 1]


def numbers_in(mask: int) -> int:
    """Count the numbers that a way needs. The centre is free, so it is not counted."""
    return (mask & ~CENTRE_BIT).bit_count()


@lru_cache(maxsize=512)
def ways(drawing: Drawing) -> tuple[int, ...]:
    """Return every way of covering a drawing, starting with the grid as it was drawn.

    Raise ValueError if there are none, or more than MAX_WAYS.
    """
    placed = shapes(drawing)
    count = drawing.any_of
    if count > len(placed):
        raise ValueError(
            f"“Any {count} of” needs {count} shapes, and this drawing gives {len(placed)}. "
            "Turn, mirror or slide it, or add a grid."
        )
    # Many choices can overlap or coincide, so more are tried than may be kept.
    if comb(len(placed), count) > 20 * MAX_WAYS:
        raise _too_many()
    chosen = combinations(placed, count)
    found = _distinct(reduce(or_, some) for some in chosen if not drawing.apart or _apart(some))
    if not found:
        raise ValueError(f"{count} of these shapes do not fit on a face without sharing a square.")
    if len(found) > MAX_WAYS:
        raise _too_many()
    return found


def shapes(drawing: Drawing) -> tuple[int, ...]:
    """Return each grid in every position allowed, before any are combined."""
    masks = [mask_of(drawn) for drawn in drawing.grids]
    if drawing.turn:
        masks = [turned for mask in masks for turned in _turns(mask)]
    if drawing.mirror:
        masks += [_mirrored(mask) for mask in masks]
    if drawing.slide:
        masks = [slid for mask in masks for slid in (mask, *_slides(mask))]
    return _distinct(masks)


def _too_many() -> ValueError:
    return ValueError(
        f"This drawing gives more than {MAX_WAYS:,} ways. Lower “any n of”, or stop it sliding."
    )


def _apart(masks: tuple[int, ...]) -> bool:
    return sum(mask.bit_count() for mask in masks) == reduce(or_, masks).bit_count()


def _distinct(masks: Iterable[int]) -> tuple[int, ...]:
    """Drop masks that differ from another only in the free centre, or are the centre alone."""
    first: dict[int, int] = {}
    for mask in masks:
        first.setdefault(mask & ~CENTRE_BIT, mask)
    return tuple(mask for needed, mask in first.items() if needed)


def _cells(mask: int) -> list[tuple[int, int]]:
    return [divmod(square, 5) for square in squares(mask)]


def _mask(cells: Iterable[tuple[int, int]]) -> int:
    return sum(1 << (row * 5 + column) for row, column in cells)


def _turns(mask: int) -> Iterator[int]:
    for _ in range(4):
        yield mask
        mask = _mask((column, 4 - row) for row, column in _cells(mask))


def _mirrored(mask: int) -> int:
    return _mask((row, 4 - column) for row, column in _cells(mask))


def _slides(mask: int) -> Iterator[int]:
    cells = _cells(mask)
    rows, columns = zip(*cells, strict=True)
    for down in range(-min(rows), 5 - max(rows)):
        for across in range(-min(columns), 5 - max(columns)):
            yield _mask((row + down, column + across) for row, column in cells)
