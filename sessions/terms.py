"""These rules find and word a product's terms: its lower prices, what it needs, and its tax."""

from collections.abc import Mapping
from datetime import date

from core.money import rate_words, spoken_dollars
from core.words import listed, long_date
from sessions.plans import ProductPlan


def if_lower(cents: int | None, price_cents: int | None) -> int | None:
    """Return a later or trade-in price if it applies, which is only below the usual price."""
    return cents if cents is not None and (price_cents is None or cents < price_cents) else None


def needs_words(needed: Mapping[str, int], names: Mapping[str, str]) -> str:
    return listed([f"{count} × {names.get(code, code)}" for code, count in needed.items()])


def _tax_words(rate_bp: int, *, included: bool) -> str:
    if not rate_bp:
        return "no tax"
    return f"{rate_words(rate_bp)} tax included" if included else f"plus {rate_words(rate_bp)} tax"


def terms_words(
    product: ProductPlan, names: Mapping[str, str], today: date, price_cents: int | None = None
) -> list[str]:
    """Return a phrase for each term. With a price, leave out the lower prices that do not apply."""
    words = []
    if (later := if_lower(product.later_price_cents, price_cents)) is not None:
        words.append(f"{spoken_dollars(later)} after your first")
    if (trade_in := if_lower(product.trade_in_cents, price_cents)) is not None:
        words.append(f"{spoken_dollars(trade_in)} with an unplayed one traded in")
    if product.needs:
        needed = {need.product: need.quantity for need in product.needs}
        words.append(f"needs {needs_words(needed, names)}")
    rate, coming = product.tax_bp, []
    for change in sorted(product.tax_changes, key=lambda each: each.starts_on):
        if change.starts_on <= today:
            rate = change.rate_bp
        else:
            then = _tax_words(change.rate_bp, included=product.tax_included)
            coming.append(f"{then} from {long_date(change.starts_on)}")
    if rate or coming:
        words += [_tax_words(rate, included=product.tax_included), *coming]
    return words
