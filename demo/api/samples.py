"""This route loads the sample set-up into an empty hall."""

from core.errors import Refusal
from core.web import api
from core.web.api import ApiRequest
from demo.samples.load import load_sample
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from planning.selectors.checklist import is_empty


# No answer is stored, so that the lock is not held while the perms are drawn.
@api.post("sample-set-up/", MANAGER, once=False)
def start_from_sample(request: ApiRequest) -> None:
    """Load the province's sample set-up and perms into an empty hall, which keeps its name."""
    if not is_empty():
        message = "The sample goes only into a hall with no sessions or products of its own."
        raise Refusal("already_set_up", message)
    load_sample(actor=request.actor, sample=the_hall().jurisdiction_code)
