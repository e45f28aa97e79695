"""This command logs an incident."""

from core import clock
from core.commands import command, note
from hall.staff.models import Staff
from sessions.models import Incident
from sessions.selectors.sessions import get_session


@command("incident.logged")
def log_incident(*, actor: Staff | None, session_id: int | None, kind: str, text: str) -> Incident:
    session = get_session(session_id) if session_id else None
    incident = Incident.objects.create(
        session=session, at=clock.now(), actor=actor, kind=kind, text=text
    )
    note(session_id=session_id, incident=incident.id, kind=kind)
    return incident
