"""These are the API's requests and answers for the bookkeeper's files."""

from datetime import date

from pydantic import Field

from accounting.exports.plans import BookkeepingPlan, ProgramKey
from accounting.month_end.shapes import MonthQuery
from core.shapes import Answer
from core.versions import QuotedVersion


class Bookkeeping(BookkeepingPlan):
    version: QuotedVersion = None


class BookFilesQuery(MonthQuery):
    program: ProgramKey | None = Field(None, description="If left out: the hall's own.")
    remap: bool = Field(False, description="Write a signed month again, with today's accounts.")


class BookFileQuery(BookFilesQuery):
    part: int | None = Field(None, ge=1, description="If left out, several files come as a zip.")


class ListedBookFile(Answer):
    name: str
    url: str
    lines: int


class BookFiles(Answer):
    month: date
    program: str
    signed: bool
    journals: int
    debits_cents: int = Field(description="The credits are the same.")
    unmapped: dict[str, str] = Field(description="What each account lacks. Any stops the files.")
    problem: str = Field(description="The same in words, or blank.")
    files: list[ListedBookFile]
