"""This route tells a till what is on sale."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CASHIER, MANAGER
from sales.till.selectors.till import till_now
from sales.till.shapes.till import Till


@api.get("till/", CASHIER, MANAGER)
def get_till(request: ApiRequest) -> Till:
    """What each open session sells now, and which sessions could be opened next."""
    return till_now()
