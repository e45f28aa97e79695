"""These are the API's requests and answers for importing a list."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer, Input
from core.sheets.dates import DateOrder

Outcome = Literal["new", "changed", "unchanged", "skipped"]


class ListOptions(Input):
    date_order: DateOrder | None = Field(
        None, description="How to read 01/02/2027. Give it after `date_order_needed`."
    )


class PreviewedRow(Answer):
    line: int
    cells: list[str]
    outcome: Outcome
    remark: str


class ImportedList(Answer):
    rows_read: int
    new: int
    changed: int
    unchanged: int
    skipped: int
    summary: str


class ListPreview(ImportedList):
    headings: list[str]
    figures: list[str] = Field(description="The headings that are over numbers.")
    rows: list[PreviewedRow]
    passed_over: list[str] = Field(description="The headings of columns that were not read.")
    cautions: list[str] = Field(description="What the import will ask about.")
