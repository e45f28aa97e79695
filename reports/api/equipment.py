"""This route says whether the hall's equipment is in order."""

from core.web import api
from core.web.api import ApiRequest
from hall.details.selectors.hall import the_hall
from hall.staff.roles import OVERSEERS
from reports.selectors.equipment import equipment
from reports.shapes.equipment import Equipment


@api.get("equipment/", *OVERSEERS)
def list_equipment(request: ApiRequest) -> list[Equipment]:
    """How the screens, printers, backups and jobs stand."""
    return equipment(the_hall().zone)
