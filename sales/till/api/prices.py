"""This route serves the price board."""

from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from sales.till.selectors.prices import prices_now
from sales.till.shapes.prices import Prices


@api.get("prices/", ANYONE)
def get_prices(request: ApiRequest) -> Prices:
    """The prices of every open session, or of the next one if none is open."""
    return prices_now()
