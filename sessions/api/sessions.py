"""These routes read the sessions and the schedule."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Day, Input, Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import STAFF
from sessions.models import BingoSession
from sessions.selectors import schedule, sessions
from sessions.shapes.sessions import ScheduledSession, Session


class SessionQuery(Window):
    status: Literal["open", "ended", "closed"] | None = None
    business_date: Day | None = None


class ScheduleQuery(Input):
    first: Annotated[
        Day | None, Field(alias="from", description="Today's business date if left out.")
    ] = None
    days: Annotated[int, Field(ge=1, le=62)] = 1


@api.get("sessions/", *STAFF)
def list_sessions(request: ApiRequest, query: SessionQuery) -> list[Session]:
    """Sessions that have been opened, the latest first."""
    filters = query.model_dump(include={"status", "business_date"}, exclude_none=True)
    found = BingoSession.objects.filter(**filters).order_by("-starts_at")[query.rows]
    return [Session.model_validate(each) for each in found]


@api.get("sessions/<int:session_id>/", *STAFF)
def get_session(request: ApiRequest, session_id: int) -> Session:
    """One session."""
    return Session.model_validate(sessions.get_session(session_id))


@api.get("schedule/", *STAFF)
def list_scheduled(request: ApiRequest, query: ScheduleQuery) -> list[ScheduledSession]:
    """What the schedule holds, each with its session once that is opened."""
    first = query.first or schedule.business_date_now()
    return sessions.schedule_with_sessions(first, first + timedelta(days=query.days - 1))
