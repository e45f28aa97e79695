"""These routes show a new hall its first steps, and start it with a blank set-up."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from planning.selectors.checklist import checklist
from planning.services.hall import start_from_nothing
from planning.shapes.hall import Checklist


@api.get("first-steps/", *OVERSEERS)
def get_first_steps(request: ApiRequest) -> Checklist:
    """What is still needed before a session can be held."""
    return checklist()


@api.post("blank-set-up/", MANAGER)
def start_blank(request: ApiRequest) -> None:
    """Add only the pattern library and sample wording for the written policies."""
    start_from_nothing(actor=request.actor)
