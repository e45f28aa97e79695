"""These routes open, end and abandon a session."""

from core.shapes import Code, Day, Input, Reason, Remark
from core.web import api
from core.web.api import ApiRequest
from floor.closing.services import sessions
from hall.staff.roles import CALLER, CASHIER, MANAGER
from sessions.shapes.sessions import Session


class SessionOpening(Input):
    session_type: Code
    business_date: Day


@api.post("sessions/", MANAGER, CASHIER, CALLER, status=201)
def open_session(request: ApiRequest, body: SessionOpening) -> Session:
    """Open a scheduled session for sales and play.

    It keeps the prices, program and rules of this moment. Several may be open at once.
    """
    return Session.model_validate(sessions.open_session(actor=request.actor, **dict(body)))


class SessionEnding(Input):
    reason: Remark = ""


class Abandonment(Input):
    reason: Reason


@api.post("sessions/<int:session_id>/end/", MANAGER)
def end_session(request: ApiRequest, body: SessionEnding, session_id: int) -> Session:
    """Stop a session's sales and play. Games that are not finished need a reason."""
    ended = sessions.end_session(actor=request.actor, session_id=session_id, reason=body.reason)
    return Session.model_validate(ended)


@api.post("sessions/<int:session_id>/abandon/", MANAGER)
def abandon_session(request: ApiRequest, body: Abandonment, session_id: int) -> Session:
    """Stop a session for good, as after an evacuation. Unplayed pots stay as they were."""
    ended = sessions.end_session(
        actor=request.actor, session_id=session_id, reason=body.reason, abandon=True
    )
    return Session.model_validate(ended)
