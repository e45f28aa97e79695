"""These routes read and edit the raffles that the hall holds."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from tickets.raffles.models import Raffle
from tickets.raffles.selectors.raffles import raffle_state
from tickets.raffles.services import setup
from tickets.raffles.shapes import RaffleDraft, RaffleState


@api.get("raffles/", *STAFF)
def list_raffles(request: ApiRequest) -> list[RaffleState]:
    """The raffles that are set up."""
    return [raffle_state(each) for each in Raffle.objects.all()]


@api.post("raffles/", MANAGER, status=201)
def add_raffle(request: ApiRequest, body: RaffleDraft) -> RaffleState:
    """Add a 50/50, or a Catch the Ace with its pot."""
    return raffle_state(setup.edit_raffle(actor=request.actor, draft=body))


@api.put("raffles/<slug:code>/", MANAGER)
def change_raffle(request: ApiRequest, body: RaffleDraft, code: str) -> RaffleState:
    """Change a raffle. A session that has already sold it keeps its own terms."""
    return raffle_state(setup.edit_raffle(actor=request.actor, draft=body, code=code))


@api.delete("raffles/<slug:code>/", MANAGER)
def remove_raffle(request: ApiRequest, code: str) -> None:
    """Remove a raffle that has never been sold."""
    setup.remove_raffle(actor=request.actor, code=code)
