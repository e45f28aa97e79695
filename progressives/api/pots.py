from hall.roles import MANAGER, STAFF
from hall.web import api
from hall.web.api import ApiRequest
from progressives.models import Pot
from progressives.selectors.pots import get_pot, standing_of
from progressives.services import figures
from progressives.shapes.pots import Figures, PotStanding


@api.get("pots/", *STAFF)
def list_pots(request: ApiRequest) -> list[PotStanding]:
    """List the pots, with their true balances and their counts today."""
    return [standing_of(pot) for pot in Pot.objects.all()]


@api.get("pots/<slug:code>/", *STAFF)
def read_pot(request: ApiRequest, code: str) -> PotStanding:
    """Read one pot."""
    return standing_of(get_pot(code))


@api.post("pots/<slug:code>/opening/", MANAGER)
def enter_opening(request: ApiRequest, body: Figures, code: str) -> PotStanding:
    """Enter a pot's running figures, before it is first played for here."""
    return standing_of(figures.enter_opening(actor=request.actor, code=code, figures=body))
