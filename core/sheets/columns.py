"""This module describes a list's columns, and finds each one by its heading."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from core.searching import plain
from core.sheets.files import Row

_FILLER = {"of", "per", "the", "a", "in", "de", "du", "des", "d", "la", "le", "l", "par", "s"}
_SAME_WORDS = dict.fromkeys(
    ("no", "n", "num", "nbr", "nb", "numero", "nombre", "#", "ndeg"), "number"
)


def gist(words: str) -> str:
    """Reduce words to what they say, so that "No. of Tickets (each)" is "ticket number"."""
    text = re.sub(r"\((?!%).*?\)|\[.*?\]", " ", plain(words[:200]))
    found = (_SAME_WORDS.get(word, word) for word in re.findall(r"[a-z0-9]+|[#%]", text))
    return "".join(sorted(word.removesuffix("s") for word in found if word not in _FILLER))


@dataclass(frozen=True)
class Column:
    """A column has a heading, and `also` lists its other headings, the likeliest first."""

    key: str
    heading: str
    also: str = ""
    holds: Literal["text", "money", "number", "date", "past_date"] = "text"
    about: str = ""  # A column with nothing to say about it is left out of the example.

    @cached_property
    def gists(self) -> list[str]:
        return [gist(each) for each in (self.heading, *self.also.split(",")) if each]

    def rank(self, heading: str) -> int | None:
        said = gist(heading)
        return self.gists.index(said) if said and said in self.gists else None


@dataclass(frozen=True)
class Layout:
    """A layout says what a list holds. It needs one column out of each group in `needs`.

    `without_headings` is given the rows of a file that has none, and may say where the columns are.
    """

    columns: Sequence[Column]
    needs: Sequence[tuple[str, ...]]
    most_rows: int
    without_headings: Callable[[Sequence[Row]], Mapping[str, int] | None] | None = None

    def __getitem__(self, key: str) -> Column:
        return next(column for column in self.columns if column.key == key)

    def places(self, headings: Sequence[str]) -> dict[str, int]:
        """Return where each column is. The likeliest heading wins, and serves one column."""
        known = {each for column in self.columns for each in column.gists}
        fits = sorted(
            (rank, order, at, column.key)
            for at, heading in enumerate(headings)
            if gist(heading) in known
            for order, column in enumerate(self.columns)
            if (rank := column.rank(heading)) is not None
        )
        places: dict[str, int] = {}
        for _, _, at, key in fits:
            if key not in places and at not in places.values():
                places[key] = at
        return places

    def lacking(self, places: Mapping[str, int]) -> list[str]:
        groups = (group for group in self.needs if not places.keys() & set(group))
        return [f"“{self[group[0]].heading}”" for group in groups]
