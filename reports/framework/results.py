"""What a report returns: typed tables, and what is shown round them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import partial
from typing import Any, Literal

from django.utils.text import slugify

from core.money import WHOLE_BP, divide_half_up

MOST_LINES = 6

Kind = Literal["text", "money", "count", "serial", "percent", "figure", "day", "moment"]
Value = str | int | float | date | datetime | None
ENDINGS = {"money": "_cents", "percent": "_bp", "day": "_on", "moment": "_at"}
WHOLE_KEYS = {"Business date": "business_date", "Time": "at"}


@dataclass(frozen=True, slots=True)
class Link:
    """A figure, and the address that it opens onto."""

    value: Value
    url: str


Cell = Value | Link


def value_of(cell: Cell) -> Any:
    return cell.value if isinstance(cell, Link) else cell


def ratio_bp(part: int, whole: int) -> int | None:
    return divide_half_up(part * WHOLE_BP, whole) if whole > 0 else None


def key_for(label: str, kind: Kind) -> str:
    return WHOLE_KEYS.get(label) or slugify(label).replace("-", "_") + ENDINGS.get(kind, "")


@dataclass(frozen=True)
class Column:
    """Its key in the API is made from `name`, or else from its label."""

    label: str
    kind: Kind = "text"
    summed: bool = False
    name: str = ""

    @property
    def key(self) -> str:
        return key_for(self.name or self.label, self.kind)

    @property
    def numeric(self) -> bool:
        return self.kind in ("money", "count", "percent", "figure")


text = partial(Column, kind="text")
money = partial(Column, kind="money", summed=True)  # Cents.
count = partial(Column, kind="count", summed=True)
serial = partial(Column, kind="serial")  # A number that names something, as a cheque's does.
percent = partial(Column, kind="percent")  # Basis points.
figure = partial(Column, kind="figure")  # Any other number, shown as it is given.
day = partial(Column, kind="day")
moment = partial(Column, kind="moment")


@dataclass
class Table:
    """Summed columns are totalled. `totals`, by column label, sets or links a total instead.

    `row_count` is for rows that `Ask.fetch` has already cut to a page; give their `totals` too.
    """

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    totals: Mapping[str, Cell] = field(default_factory=dict)
    note: str = ""
    empty: str = "Nothing in these dates."
    row_count: int | None = None
    optional: bool = False  # With no rows, it is left off the page, the PDF and the workbook.

    def __post_init__(self) -> None:
        assert all(len(row) == len(self.columns) for row in self.rows), self.title
        sums = {
            column.label: sum(value_of(row[index]) or 0 for row in self.rows)
            for index, column in enumerate(self.columns)
            if column.summed and column.label not in self.totals
        }
        self.totals = {**sums, **self.totals}

    @property
    def name(self) -> str:
        return slugify(self.title)

    @property
    def total_row(self) -> list[Cell]:
        """Empty if there is nothing to total."""
        if not (self.totals and self.rows):
            return []
        row = [self.totals.get(column.label) for column in self.columns]
        return [row[0] if row[0] is not None else "Total", *row[1:]]

    def total(self, label: str) -> Any:
        return value_of(self.totals[label])

    def with_totals(self, totals: Mapping[str, Cell]) -> "Table":
        return replace(self, totals={**self.totals, **totals})

    def values(self, label: str) -> list[Any]:
        index = [column.label for column in self.columns].index(label)
        return [value_of(row[index]) for row in self.rows]


@dataclass(frozen=True)
class Stat:
    """A headline figure. Its tone is "good", "warn", "bad" or none."""

    label: str
    value: Cell
    kind: Kind = "money"
    note: str = ""
    tone: str = ""

    @property
    def key(self) -> str:
        return key_for(self.label, self.kind)


@dataclass(frozen=True)
class Chart:
    """Up to six series, each with a value for every label. `ranked` lays its bars on their side."""

    title: str
    labels: Sequence[str | date]
    series: Mapping[str, Sequence[float | None]]
    style: Literal["bars", "lines", "ranked"] = "bars"
    kind: Kind = "money"


def line_charts(
    title: str,
    labels: Sequence[str | date],
    series: Mapping[str, Sequence[float | None]],
    kind: Kind = "money",
) -> list[Chart]:
    """Return as many charts as these lines need."""
    lines = list(series.items())
    groups = [dict(lines[at : at + MOST_LINES]) for at in range(0, len(lines) or 1, MOST_LINES)]
    return [
        Chart(f"{title}, continued" if place else title, labels, group, "lines", kind)
        for place, group in enumerate(groups)
    ]


@dataclass
class Result:
    """The first table is the one that a CSV holds unless another is asked for."""

    tables: list[Table]
    stats: Sequence[Stat] = ()
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    signatures: Sequence[str] = ()  # A PDF ends with a line for each to sign on.

    @property
    def tables_shown(self) -> list[Table]:
        return [each for each in self.tables if each.rows or not each.optional] or self.tables[:1]

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.name == slugify(name))
