from floor.services import sessions
from hall.roles import CALLER, CASHIER, MANAGER
from hall.shapes.base import Code, Day, Input
from hall.web import api
from hall.web.api import ApiRequest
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
