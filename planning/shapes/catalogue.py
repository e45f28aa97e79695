"""These shapes carry products, prices and the schedule to and from the editors.

A draft is a plan whose code, if it is new, is made from its name.
"""

from datetime import time
from typing import Annotated

from pydantic import AfterValidator, Field

from core.shapes import Cents, Code, Day, Input, Name
from core.versions import QuotedVersion
from games.timing import Weekday
from sessions.plans import MAX_PRODUCTS, PackagePlan, PriceListPlan, ProductPlan, Quantity


def _on_the_hall_clock(at: time) -> time:
    if at.tzinfo:
        raise ValueError("Give the time on the hall's clock, with no time zone.")
    return at


HallTime = Annotated[time, AfterValidator(_on_the_hall_clock)]


class ProductDraft(ProductPlan):
    code: Code | None = Field(None, description="Ignored.")  # type: ignore[assignment]
    version: QuotedVersion = None


class SavedProduct(ProductPlan):
    version: str


class PackageDraft(PackagePlan):
    code: Code | None = None  # type: ignore[assignment]
    name: Name | None = Field(None, description="If left out, such as “3 Bonanza for $5”.")  # type: ignore[assignment]
    items: Annotated[dict[Code, Quantity], Field(max_length=30)] = {}


class PriceListDraft(PriceListPlan):
    prices_cents: Annotated[dict[Code, Cents], Field(max_length=MAX_PRODUCTS)] = {}
    packages: Annotated[tuple[PackageDraft, ...], Field(max_length=12)] = ()
    version: QuotedVersion = None


class SavedPriceList(PriceListPlan):
    id: int
    version: str


class SessionTypeName(Input):
    name: Name


class SessionTypePlan(SessionTypeName):
    code: Code


class SessionTypeChange(SessionTypeName):
    version: QuotedVersion = None


class SavedSessionType(SessionTypePlan):
    version: str


class NewSessionType(SessionTypeName):
    days: Annotated[tuple[Weekday, ...], Field(max_length=7)] = ()
    starts_at: HallTime = time(19)


class Week(Input):
    starts: Annotated[dict[Code, dict[Weekday, HallTime]], Field(max_length=100)] = Field(
        description="For each type of session, its start on each day that it is held."
    )


class WeekChange(Week):
    version: QuotedVersion = None


class SavedWeek(Week):
    version: str


class ClosedDayPlan(Input):
    date: Day
    reason: Annotated[str, Field(max_length=60)] = ""


class NewClosedDays(ClosedDayPlan):
    until: Day | None = Field(None, description="The last of several days.")


class SpecialEventPlan(Input):
    date: Day
    session_type: Code
    name: Name
    starts_at: HallTime


class CancellationPlan(ClosedDayPlan):
    session_type: Code


class SavedCancellation(CancellationPlan):
    id: int


class SavedClosedDay(ClosedDayPlan):
    id: int


class SpecialEventDraft(SpecialEventPlan):
    version: QuotedVersion = None


class SavedSpecialEvent(SpecialEventPlan):
    id: int
    version: str
