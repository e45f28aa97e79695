"""A record is one row of a list. It reads its cells, and names its line when one is wrong."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TypeVar

from core.sheets import dates, numbers
from core.sheets.columns import Layout, gist
from core.sheets.files import SheetError, quoted

T = TypeVar("T")

_YES_OR_NO = {
    True: "yes, y, oui, o, true, vrai, x, 1, included, inclus",
    False: "no, non, false, faux, 0, added, extra",
}


@dataclass(frozen=True)
class Habits:
    """These hold for every row of one file."""

    layout: Layout
    headings: Mapping[str, str]  # By key, as the file spells them.
    sheet: str
    this_year: int
    decimal_commas: bool
    date_order: dates.DateOrder = "ymd"

    def latest_year(self, key: str) -> int:
        return self.this_year + (0 if self.layout[key].holds == "past_date" else 50)


@dataclass(frozen=True)
class Record:
    """Each reader but `text` gives None for a blank cell, or for a column that the file lacks."""

    line: int
    cells: Mapping[str, str]
    habits: Habits

    def fault(self, cause: str) -> SheetError:
        return SheetError(cause, self.line, self.habits.sheet)

    def heading(self, key: str) -> str:
        return quoted(self.habits.headings.get(key) or self.habits.layout[key].heading)

    def text(self, key: str) -> str:
        return self.cells.get(key, "")

    def require(self, *keys: str) -> None:
        for key in keys:
            if not self.text(key):
                raise self.fault(f"there is nothing under {self.heading(key)}. Fill it in.")

    def read(self, key: str, reader: Callable[[str], T]) -> T | None:
        if not (text := self.text(key)):
            return None
        try:
            return reader(text)
        except numbers.Unreadable as why:
            raise self.fault(f"{quoted(text)}, under {self.heading(key)}, {why}") from None

    def cents(self, key: str) -> int | None:
        return self.read(key, partial(numbers.cents, decimal_commas=self.habits.decimal_commas))

    def number(self, key: str) -> int | None:
        return self.read(key, numbers.whole_number)

    def day(self, key: str) -> date | None:
        order, year = self.habits.date_order, self.habits.latest_year(key)
        return self.read(key, partial(dates.date_of, order=order, latest_year=year))

    def choice(self, key: str, choices: Mapping[T, str]) -> T | None:
        return self.read(key, partial(chosen, choices=choices))

    def yes(self, key: str) -> bool | None:
        return self.choice(key, _YES_OR_NO)


def chosen(text: str, choices: Mapping[T, str]) -> T:
    """Return the choice that the text names. Each choice has its names with commas between."""
    for choice, names in choices.items():
        if gist(text) in map(gist, names.split(",")):
            return choice
    usual = ", ".join(names.partition(",")[0] for names in choices.values())
    raise numbers.Unreadable(f"is not one of these: {usual}.")
