"""This route loads the sample set-up into an empty hall."""

from pydantic import Field

from core.errors import Refusal
from core.shapes import Input
from core.web import api
from core.web.api import ApiRequest
from demo.samples.load import club_suits_the_hall, load_sample
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from planning.selectors.checklist import is_empty


class Which(Input):
    club: bool = Field(False, description="A small weekly club, in place of a daily hall.")


# No answer is stored, so that the lock is not held while the perms are drawn.
@api.post("sample-set-up/", MANAGER, once=False)
def start_from_sample(request: ApiRequest, query: Which) -> None:
    """Load the province's sample set-up and perms into an empty hall, which keeps its name."""
    if not is_empty():
        message = "The sample goes only into a hall with no sessions or products of its own."
        raise Refusal("already_set_up", message)
    if query.club and not club_suits_the_hall():
        raise Refusal("no_such_sample", "The club's sample follows another province's rules.")
    load_sample(actor=request.actor, sample="club" if query.club else the_hall().jurisdiction_code)
