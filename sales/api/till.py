from hall.roles import CASHIER, MANAGER
from hall.web import api
from hall.web.api import ApiRequest
from sales.selectors.till import till_now
from sales.shapes.till import Till


@api.get("till/", CASHIER, MANAGER)
def get_till(request: ApiRequest) -> Till:
    """What each open session sells now, and which sessions could be opened next."""
    return till_now()
