"""These routes read and amend an open session's prices and games."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from planning.selectors import amendments as read
from planning.services import amendments
from planning.shapes.amendments import (
    NewAmendment,
    ProgramOfSession,
    SavedAmendment,
    SessionChanges,
)
from planning.shapes.programs import ProgramReview
from sessions.selectors.sessions import get_session


@api.get("sessions/<int:session_id>/program/", *STAFF)
def get_session_program(request: ApiRequest, session_id: int) -> ProgramOfSession:
    """A session's own prices and game plans, as amended."""
    return read.program_of(get_session(session_id))


@api.get("sessions/<int:session_id>/amendments/", *STAFF)
def list_amendments(request: ApiRequest, session_id: int) -> list[SavedAmendment]:
    """The changes made to a session since it opened, the earliest first."""
    made = get_session(session_id).amendments.all()
    return [SavedAmendment.model_validate(each) for each in made]


@api.post("sessions/<int:session_id>/amendments/", MANAGER, status=201)
def amend_session(request: ApiRequest, body: NewAmendment, session_id: int) -> SavedAmendment:
    """Change prices, or games that have not started, with a second person.

    Earlier sales are not repriced. The monitors show the change, and the session's pack lists it.
    """
    made = amendments.amend_session(
        actor=request.actor, approver=request.approver, session_id=session_id, wanted=body
    )
    return SavedAmendment.model_validate(made)


@api.post("sessions/<int:session_id>/amendment-reviews/", MANAGER, once=False)
def review_amendment(request: ApiRequest, body: SessionChanges, session_id: int) -> ProgramReview:
    """Find the mistakes, cost and break-even attendance of an amendment, without making it."""
    return read.review_changes(get_session(session_id), body)
