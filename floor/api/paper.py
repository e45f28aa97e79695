from floor.selectors.paper import paper_of
from hall.web import api
from hall.web.api import ApiRequest
from sales.selectors.stock import READERS
from sales.shapes.stock import SessionPaper
from sessions.selectors.sessions import get_session


@api.get("sessions/<int:session_id>/paper/", *READERS)
def get_session_paper(request: ApiRequest, session_id: int) -> SessionPaper:
    """Who has what paper, how that compares with their sales, and what is wrong with it."""
    return paper_of(get_session(session_id))
