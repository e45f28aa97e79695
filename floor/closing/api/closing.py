"""These routes sum up a session and close it."""

from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from floor.closing.selectors.closing import closing_summary
from floor.closing.services import sessions
from floor.closing.shapes import ClosingSummary, SessionClosing
from hall.staff.roles import MANAGER, OVERSEERS
from sessions.selectors.sessions import get_session
from sessions.shapes.sessions import Session


@api.get("sessions/<int:session_id>/summary/", *OVERSEERS)
def get_closing_summary(request: ApiRequest, session_id: int) -> ClosingSummary:
    """Sales, prizes, cash expected, the closing checklist and the audit chain's head."""
    with consistent_read():
        return closing_summary(get_session(session_id), request.actor)


@api.post("sessions/<int:session_id>/close/", MANAGER)
def close_session(request: ApiRequest, body: SessionClosing, session_id: int) -> Session:
    """Sign for a session and close its books, ending it first if need be.

    The chairperson signs too, by PIN. No variance, uncounted drawer or unpaid prize stops it.
    """
    closed = sessions.close_session(
        actor=request.actor, approver=request.approver, session_id=session_id, reason=body.reason
    )
    return Session.model_validate(closed)
