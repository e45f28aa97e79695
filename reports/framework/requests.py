"""A request says what a report should cover: its dates, its filters and its page of rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Literal
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from core.errors import BadInput, TooLarge
from hall.staff.models import Staff
from reports.framework.results import Link, Value
from sessions.selectors.schedule import DAY_TURNS_AT

LONGEST_FILTER = 200


@dataclass(frozen=True)
class Filter:
    """A filter narrows a report by a choice from `options`, by free text or by a whole number.

    A hidden one is set only by links. `describe` puts a value that is not among the options into
    words, or refuses it. `as_then` gives the names that the options had on the report's dates.
    """

    name: str
    label: str
    options: Callable[[], Mapping[Any, str]] | None = None
    kind: Literal["text", "number"] = "text"
    blank: str = "All"
    hidden: bool = False
    describe: Callable[[str], str] | None = None
    as_then: Callable[["ReportRequest"], Mapping[Any, str]] | None = None

    def choices(self) -> dict[str, str]:
        return {str(key): label for key, label in self.options().items()} if self.options else {}

    def chosen(self, request: "ReportRequest") -> str:
        """Return its value in the words that head the report."""
        then = (
            {str(key): name for key, name in self.as_then(request).items()} if self.as_then else {}
        )
        return then.get(request[self.name]) or self.in_words(request[self.name])

    def in_words(self, value: str) -> str:
        """Return the words for a value, or refuse one that this filter cannot take."""
        if len(value) > LONGEST_FILTER or not value.isprintable():
            message = f"{self.label}: use at most {LONGEST_FILTER} ordinary characters."
        elif self.kind == "number" and not (value.isdecimal() and len(value) < 10):
            message = f"{self.label}: enter a whole number."
        elif value in (choices := self.choices()):
            return choices[value]
        elif self.describe or not self.options:
            return self.describe(value) if self.describe else value
        else:
            offered = ", ".join(choices) if 0 < len(choices) <= 30 else "the list"
            message = f"{self.label}: choose from {offered}."
        raise BadInput.at(self.name, message)


def address_of(name: str, parameters: Mapping[str, Any]) -> str:
    given = {key: value for key, value in parameters.items() if value not in (None, "")}
    return f"/reports/{name}/?{urlencode(given)}".rstrip("?")


@dataclass(frozen=True)
class ReportRequest:
    """A request covers the business dates from `first` to `last`.

    It has no viewer when it comes from the command line.
    """

    first: date
    last: date
    zone: ZoneInfo
    filters: Mapping[str, str] = field(default_factory=dict)
    viewer: Staff | None = None
    # With no page, every row is wanted, and more than `most_rows` is refused.
    most_rows: int = 50_000
    page: int | None = None
    table: str = ""

    def __getitem__(self, name: str) -> str:
        """Return a filter's value, or "" if it is not set."""
        return self.filters.get(name, "")

    def only(self, *names: str) -> dict[str, str]:
        """Return the values of these filters, to carry into a link."""
        return {name: self[name] for name in names}

    @property
    def dates(self) -> tuple[date, date]:
        return self.first, self.last

    @property
    def moments(self) -> tuple[datetime, datetime]:
        """Return the first and last instants of the dates, for rows with no business date."""
        start = datetime.combine(self.first, DAY_TURNS_AT, self.zone)
        end = datetime.combine(self.last + timedelta(days=1), DAY_TURNS_AT, self.zone)
        return start, end - timedelta(microseconds=1)

    def link(self, value: Value, name: str, /, **filters: Any) -> Link:
        """Link to another report, over these dates unless `first` and `last` are given."""
        dates = {"from": filters.pop("first", self.first), "to": filters.pop("last", self.last)}
        return Link(value, address_of(name, dates | filters))

    def page_of(self, name: str) -> int:
        """Return the page to show of this table. Turning one table's page leaves the rest."""
        return (self.page or 1) if self.table in ("", name) else 1

    def window(self, name: str, title: str, row_count: int) -> slice:
        """Return the slice of this table's rows to show, or refuse a file that is too long."""
        if self.page is None and row_count > self.most_rows:
            raise TooLarge(
                "too_many_rows",
                f"“{title}” has {row_count:,} rows, and this kind of file takes "
                f"{self.most_rows:,}. Choose fewer dates, or a filter.",
            )
        start = (self.page_of(name) - 1) * self.most_rows
        return slice(start, start + self.most_rows)

    def fetch(self, name: str, title: str, rows: "QuerySet[Any, Any]") -> tuple[list[Any], int]:
        """Fetch only the rows to show of a long table, and return them with its `row_count`."""
        row_count = rows.count()
        return list(rows[self.window(name, title, row_count)]), row_count
