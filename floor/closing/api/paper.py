"""This route accounts for a session's paper."""

from core.web import api
from core.web.api import ApiRequest
from floor.closing.selectors.paper import paper_of
from sales.stock.selectors.stock import READERS
from sales.stock.shapes.stock import SessionPaper
from sessions.selectors.sessions import get_session


@api.get("sessions/<int:session_id>/paper/", *READERS)
def get_session_paper(request: ApiRequest, session_id: int) -> SessionPaper:
    """Who has what paper, how that compares with their sales, and what is wrong with it."""
    return paper_of(get_session(session_id))
