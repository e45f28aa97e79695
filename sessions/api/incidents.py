"""These routes read and add to the incident log."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Id, Input, Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import AUDITOR, OVERSEERS, STAFF
from sessions.models import Incident
from sessions.services import incidents

WITNESSES = tuple(role for role in STAFF if role != AUDITOR)
Kind = Literal["other", "equipment", "power", "paper", "cash", "conduct", "medical", "complaint"]


class NewIncident(Input):
    session_id: Id | None = None
    kind: Kind = "other"
    text: Annotated[str, Field(min_length=1, max_length=2_000)]


class IncidentQuery(Window):
    session_id: Id | None = None


class LoggedIncident(Answer):
    id: int
    session_id: int | None
    at: datetime
    actor_id: int | None
    kind: str
    text: str


@api.get("incidents/", *OVERSEERS)
def list_incidents(request: ApiRequest, query: IncidentQuery) -> list[LoggedIncident]:
    """The incident log, the latest first."""
    found = Incident.objects.filter(**query.model_dump(include={"session_id"}, exclude_none=True))
    return [LoggedIncident.model_validate(each) for each in found.order_by("-id")[query.rows]]


@api.post("incidents/", *WITNESSES, status=201)
def log_incident(request: ApiRequest, body: NewIncident) -> LoggedIncident:
    """Log an incident. It is kept for good, so leave players' personal details out."""
    return LoggedIncident.model_validate(incidents.log_incident(actor=request.actor, **dict(body)))
