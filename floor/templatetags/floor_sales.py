"""These tags give a seller's report its lines for a product's terms."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template

from core.money import dollars
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SoldAs, line_label
from sales.till.selectors.prices import names_needed
from sales.till.selectors.terms import lower_prices
from sessions.models import Offer
from sessions.terms import needs_words

register = template.Library()

FIELDS = {SoldAs.LATER: "later_items", SoldAs.TRADE_IN: "trade_ins"}


class LowerPrice(NamedTuple):
    field: str
    label: str
    cents: int
    quantity: int


@register.simple_tag
def lower_prices_of(offer: Offer, said: Iterable[FloorLine] = ()) -> list[LowerPrice]:
    """List an offer's lower prices. `said` holds the lines of a report that is being corrected."""
    quantities = {line.sold_as: line.quantity for line in said if line.product == offer.code}
    return [
        LowerPrice(FIELDS[why], line_label(offer.name, why), cents, quantities.get(why, 0))
        for why, cents in lower_prices(offer).items()
    ]


@register.filter
def price_and_terms(offer: Offer) -> str:
    words = dollars(offer.price_cents)
    if offer.is_goods and not offer.tax_included and offer.tax_bp_on(offer.session.business_date):
        words += " plus tax"
    if offer.needs:
        words += f" · needs {needs_words(offer.needed, names_needed([offer]))}"
    return words
