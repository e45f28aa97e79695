from hall.roles import STAFF
from hall.web import api
from hall.web.api import ApiRequest
from planning.selectors.clauses import RequiredClause, required_clauses


@api.get("required-clauses/", *STAFF)
def list_required_clauses(request: ApiRequest) -> list[RequiredClause]:
    """What the province requires in writing, and how far the hall has got with it."""
    return required_clauses()
