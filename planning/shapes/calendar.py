"""These answers say what is played on each day."""

import datetime

from pydantic import Field

from core.shapes import Answer


class CalendarSession(Answer):
    session_type: str
    name: str
    starts_at: datetime.datetime
    program: str | None = Field(description="Null once it is opened, when it has its own copy.")
    program_name: str | None
    cancellation_id: int | None


class CalendarDay(Answer):
    date: datetime.date
    closed: bool
    sessions: list[CalendarSession]
