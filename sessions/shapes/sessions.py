"""These are the API's answers for sessions and the schedule."""

from datetime import date, datetime
from typing import Literal

from core.shapes import Answer


class Session(Answer):
    id: int
    name: str
    business_date: date
    starts_at: datetime
    status: Literal["open", "ended", "closed"]
    abandoned: bool


class ScheduledSession(Answer):
    session_type: str
    name: str
    business_date: date
    starts_at: datetime
    session: Session | None
