"""These tags give a seller's report its lines for a product's terms."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template

from core.money import dollars
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SoldAs, line_label
from sales.till.selectors.prices import names_needed
from sales.till.selectors.terms import earlier_prices, lower_prices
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


class EarlierPrice(NamedTuple):
    key: str
    label: str
    cents: int
    quantity: int


@register.simple_tag
def earlier_prices_of(offer: Offer, said: Iterable[FloorLine] = ()) -> list[EarlierPrice]:
    """List the prices that an offer had before the session was amended."""
    own = (line for line in said if line.product == offer.code and not line.sold_as)
    quantities = {line.unit_cents: line.quantity for line in own}
    label = f"{offer.name} (before the price changed)"
    return [
        # A form takes a name that ends in ".0" for a list, so the price has two digits at least.
        EarlierPrice(f"{offer.code}.{cents:02}", label, cents, quantities.get(cents, 0))
        for cents in earlier_prices(offer)
    ]


@register.filter
def added_tax_bp(offer: Offer) -> int:
    taxed = offer.is_goods and not offer.tax_included
    return offer.tax_bp_on(offer.session.business_date) if taxed else 0


@register.filter
def price_and_terms(offer: Offer) -> str:
    words = dollars(offer.price_cents)
    if added_tax_bp(offer):
        words += " plus tax"
    if offer.needs:
        words += f" · needs {needs_words(offer.needed, names_needed([offer]))}"
    return words
