"""These shapes are the query for a report and its answers."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from core.shapes import Answer, Day, Input


class ReportQuery(Input):
    """A report's own filters are further parameters."""

    model_config = ConfigDict(extra="allow")

    first: Annotated[Day | None, Field(alias="from")] = None
    last: Annotated[Day | None, Field(alias="to")] = None
    table: Annotated[str, Field(max_length=100)] = ""
    page: Annotated[int, Field(ge=1, le=100_000)] | None = None


class ReportFilter(Answer):
    name: str
    label: str
    choices: dict[str, str]


class ReportListing(Answer):
    name: str
    title: str
    summary: str
    group: str
    dates: Literal["range", "months", "month", "day", "none"]
    filters: list[ReportFilter]


class ReportColumn(Answer):
    key: str
    label: str
    kind: str


class ReportTable(Answer):
    """A row has a value under each column's key, and under `links` the pages that they open."""

    name: str
    title: str
    columns: list[ReportColumn]
    rows: list[dict[str, Any]]
    totals: dict[str, Any]
    row_count: int
    page: int
    note: str


class ReportStat(Answer):
    key: str
    label: str
    kind: str
    value: Any
    link: str | None = Field(description="The page that it opens onto.")
    note: str


class ReportAnswer(Answer):
    name: str
    title: str
    first: date
    last: date
    filters: dict[str, str]
    made_at: datetime
    audit_entry: int
    stats: list[ReportStat]
    tables: list[ReportTable]
    notes: list[str]
