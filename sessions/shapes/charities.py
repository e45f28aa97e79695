"""These are the API's requests and answers for charities and their roster."""

from datetime import date, datetime
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Approvable, Code, Day, Id, Input, Name, RateBp, Remark
from core.versions import QuotedVersion

MOST_VOLUNTEERS = 40
LONGEST_CYCLE_WEEKS = 26


class CharityPlan(Input):
    name: Name
    licence_number: Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^\r\n\t]*$")]
    retired: bool = Field(False, description="It takes no new sessions, and keeps its past ones.")


class CharityChange(CharityPlan):
    version: QuotedVersion = None


class SharePlan(Input):
    month: Day = Field(description="Any day of the first month that it applies to.")
    share_bp: RateBp


class ShareChange(SharePlan):
    version: QuotedVersion = None


class Assignment(Approvable):
    session_type: Code
    business_date: Day
    charity_id: Id | None = Field(description="Null leaves the session with no charity.")
    volunteers: Annotated[tuple[Name, ...], Field(max_length=MOST_VOLUNTEERS)] = ()
    reason: Remark = Field("", description="Needed, with an approval, once the session is closed.")
    version: QuotedVersion = None


class WeeklyTurn(Input):
    session_type: Code
    starts_on: Day = Field(
        description="The first turn. Later ones are on the same day of the week."
    )
    every_weeks: Annotated[int, Field(ge=1, le=LONGEST_CYCLE_WEEKS)] = 1
    volunteers: Annotated[tuple[Name, ...], Field(max_length=MOST_VOLUNTEERS)] = ()


class NewWeeklyDuty(WeeklyTurn):
    charity_id: Id


class ListedWeeklyDuty(Answer):
    id: int
    session_type: str
    session_name: str
    charity_id: int
    charity: str
    starts_on: date
    every_weeks: int
    when: str
    volunteers: list[str]


class RosterQuery(Input):
    month: Day | None = Field(None, description="Any day of the month; this month if left out.")


class ListedCharity(Answer):
    id: int
    name: str
    licence_number: str
    retired: bool
    version: str


class ListedShare(Answer):
    month: date
    share_bp: int
    version: str = Field(description="Of the whole list of percentages.")


class SessionDuty(Answer):
    charity_id: int
    name: str
    licence_number: str
    volunteers: list[str]


class RosterLine(Answer):
    session_type: str
    business_date: date
    name: str
    starts_at: datetime
    session_id: int | None
    status: str = Field(description="`scheduled`, or the session's own status.")
    duty: SessionDuty | None
    weekly: bool = Field(description="It has yet to open, and its duty is the weekly roster's.")
    version: str
