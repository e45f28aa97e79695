from hall.roles import OVERSEERS
from hall.selectors.hall import the_hall
from hall.web import api
from hall.web.api import ApiRequest
from reports.selectors.equipment import equipment
from reports.shapes.equipment import Equipment


@api.get("equipment/", *OVERSEERS)
def list_equipment(request: ApiRequest) -> list[Equipment]:
    """How the screens, printers, backups and jobs stand."""
    return equipment(the_hall().zone)
