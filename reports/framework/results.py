"""A report returns a `Result`: typed tables, with headline figures, charts and notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import partial
from typing import Any, Literal

from core.money import WHOLE_BP, divide_half_up

MOST_LINES = 6

Kind = Literal["text", "money", "count", "serial", "percent", "figure", "day", "moment"]
Value = str | int | float | date | datetime | None


@dataclass(frozen=True, slots=True)
class Link:
    """This is a cell's value, with the address of the page that explains it."""

    value: Value
    url: str


Cell = Value | Link


def value_of(cell: Cell) -> Any:
    return cell.value if isinstance(cell, Link) else cell


def ratio_bp(part: int, whole: int) -> int | None:
    """Return `part` of `whole` in basis points, or None if there is no whole."""
    return divide_half_up(part * WHOLE_BP, whole) if whole > 0 else None


@dataclass(frozen=True)
class Column:
    """Programs know a column by its `key`, and people by its `label`.

    A key ends in its unit: `_cents`, `_bp`, `_on` for a date, or `_at` for a time. Other programs
    rely on the keys, so a label may be reworded but a key stays.
    """

    key: str
    label: str
    kind: Kind = "text"
    summed: bool = False

    @property
    def numeric(self) -> bool:
        return self.kind in ("money", "count", "percent", "figure")


text = partial(Column, kind="text")
money = partial(Column, kind="money", summed=True)  # Its values are cents.
count = partial(Column, kind="count", summed=True)
serial = partial(Column, kind="serial")  # A number that names something, as a cheque's does.
percent = partial(Column, kind="percent")  # Its values are basis points.
figure = partial(Column, kind="figure")  # Any other number, shown as it is given.
day = partial(Column, kind="day")
moment = partial(Column, kind="moment")

# A table with a row for each session begins with these.
WHEN = (day("business_date", "Business date"), text("session", "Session"))


@dataclass
class Table:
    """Programs know a table by its `name`, and people by its `title`.

    Each summed column gets a total, unless `totals` has one under that column's key. Give
    `row_count` and `totals` if `ReportRequest.fetch` has already cut the rows down to one page.
    """

    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    totals: Mapping[str, Cell] = field(default_factory=dict)
    note: str = ""
    empty: str = "Nothing in these dates."
    row_count: int | None = None
    optional: bool = False  # With no rows, it is left off the page, the PDF and the workbook.
    has_bottom_line: bool = False  # Its last row is what the others come to, and is in bold.

    def __post_init__(self) -> None:
        assert all(len(row) == len(self.columns) for row in self.rows), self.name
        assert self.totals.keys() <= {column.key for column in self.columns}, self.name
        sums = {
            column.key: sum(value_of(row[index]) or 0 for row in self.rows)
            for index, column in enumerate(self.columns)
            if column.summed and column.key not in self.totals
        }
        self.totals = {**sums, **self.totals}

    @property
    def total_row(self) -> list[Cell]:
        """Return the row of totals, which is empty if there is nothing to total."""
        if not (self.totals and self.rows):
            return []
        row = [self.totals.get(column.key) for column in self.columns]
        return [row[0] if row[0] is not None else "Total", *row[1:]]

    @property
    def rows_and_foot(self) -> tuple[Sequence[Sequence[Cell]], Sequence[Cell]]:
        """Return the plain rows, and the one that is set in bold under them, which may be empty."""
        if self.has_bottom_line and self.rows:
            return self.rows[:-1], self.rows[-1]
        return self.rows, self.total_row

    def total(self, key: str) -> Any:
        return value_of(self.totals[key])

    def with_totals(self, totals: Mapping[str, Cell]) -> "Table":
        return replace(self, totals={**self.totals, **totals})

    def place_of(self, key: str) -> int:
        return [column.key for column in self.columns].index(key)

    def values(self, key: str) -> list[Any]:
        index = self.place_of(key)
        return [value_of(row[index]) for row in self.rows]


@dataclass(frozen=True)
class Stat:
    """This is a headline figure. Its tone is "good", "warn", "bad" or ""."""

    key: str
    label: str
    value: Cell
    kind: Kind = "money"
    note: str = ""
    tone: str = ""


def stats_of(columns: Iterable[Column], totals: Mapping[str, Cell]) -> list[Stat]:
    """Return the total of each of these columns as a headline figure, with the column's key."""
    return [Stat(column.key, column.label, totals[column.key], column.kind) for column in columns]


def by_key(columns: Iterable[Column], cells: Iterable[Cell]) -> dict[str, Cell]:
    """Put each cell under its column's key, which is how a table takes its totals."""
    return {column.key: cell for column, cell in zip(columns, cells, strict=True)}


@dataclass(frozen=True)
class Chart:
    """A chart has up to six series, each with a value for every label.

    The `ranked` style lays its bars on their side.
    """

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
    """This is what a report found. A CSV holds its first table unless another is asked for."""

    tables: list[Table]
    stats: Sequence[Stat] = ()
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    signatures: Sequence[str] = ()  # A PDF ends with a line for each to sign on.

    @property
    def tables_shown(self) -> list[Table]:
        return [each for each in self.tables if each.rows or not each.optional] or self.tables[:1]

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.name == name)
