from hall.web import api
from hall.web.access import ANYONE
from hall.web.api import ApiRequest
from sales.selectors.prices import prices_now
from sales.shapes.prices import Prices


@api.get("prices/", ANYONE)
def get_prices(request: ApiRequest) -> Prices:
    """The prices of every open session, or of the next one if none is open."""
    return prices_now()
