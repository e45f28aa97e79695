"""This route lists what the province requires a hall to put in writing."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import STAFF
from planning.selectors.clauses import RequiredClause, required_clauses


@api.get("required-clauses/", *STAFF)
def list_required_clauses(request: ApiRequest) -> list[RequiredClause]:
    """What the province requires in writing, and how far the hall has got with it."""
    return required_clauses()
