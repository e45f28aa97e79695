"""These selectors fill the price board with what is on sale, or what the next session sells."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from core import clock
from core.words import so_many
from games.selectors.linking import products_without_their_link
from games.selectors.play import progress_by_product
from hall.details.selectors.hall import hall_if_set_up, the_hall
from sales.till.shapes.prices import PackagePrice, Prices, ProductPrice, SessionPrices
from sessions.models import BingoSession, Product
from sessions.models.catalogue import ProductFacts
from sessions.plans import PackagePlan, ProductPlan
from sessions.selectors.schedule import (
    Scheduled,
    business_date_now,
    price_list_on,
    scheduled_between,
)
from sessions.selectors.sessions import open_sessions
from sessions.terms import terms_words

# A session that nobody opened this long after its start is taken not to be happening.
STILL_EXPECTED = timedelta(hours=2)


def prices_now() -> Prices:
    if hall_if_set_up() is None:
        return Prices(sessions=[])
    selling = [_of_open(session) for session in open_sessions()]
    return Prices(sessions=selling or [_of_scheduled(each) for each in coming_sessions()[:1]])


def coming_sessions() -> list[Scheduled]:
    """List the next week's sessions that have yet to be opened, the soonest first."""
    today = business_date_now()
    opened = BingoSession.objects.filter(business_date__gte=today)
    taken = set(opened.values_list("session_type_id", "business_date"))
    return [
        each
        for each in scheduled_between(today, today + timedelta(days=7))
        if (each.session_type.id, each.business_date) not in taken
        and each.starts_at + STILL_EXPECTED > clock.now()
    ]


def names_needed(products: Sequence[ProductFacts]) -> dict[str, str]:
    """Name what these products need, by code. A session may not sell all of it."""
    names = {product.code: product.name for product in products}
    if others := {code for product in products for code in product.needed} - names.keys():
        names |= dict(Product.objects.filter(code__in=others).values_list("code", "name"))
    return names


def terms_of(product: ProductFacts, price_cents: int, names: Mapping[str, str], day: date) -> str:
    """Word a product's terms in one day's session."""
    plan = ProductPlan(
        code=product.code,
        name=product.name,
        later_price_cents=product.later_price_cents,
        trade_in_cents=product.trade_in_cents,
        needs=product.needs,
        tax_bp=product.tax_bp_on(day),
        tax_included=product.tax_included,
    )
    return ", ".join(terms_words(plan, names, day, price_cents))


def _of_open(session: BingoSession) -> SessionPrices:
    offers = list(session.offers.all())
    names = names_needed(offers)
    progress = progress_by_product(session.id)
    products = [
        ProductPrice(
            code=offer.code,
            name=offer.name,
            heading=offer.heading,
            price_cents=offer.price_cents,
            on_sale=offer.is_goods or (offer.code in progress and progress[offer.code].on_sale),
            terms=terms_of(offer, offer.price_cents, names, session.business_date),
        )
        for offer in offers
    ]
    return SessionPrices(
        id=session.id,
        name=session.name,
        starts_at=session.starts_at,
        us_rate_cents=session.rules.us_rate_cents,
        products=products,
        packages=_packages(session.packages, products),
    )


def _of_scheduled(scheduled: Scheduled) -> SessionPrices:
    price_list = price_list_on(scheduled.session_type, scheduled.business_date)
    cents = price_list.prices_cents if price_list else {}
    plans = [PackagePlan.model_validate(each) for each in price_list.packages] if price_list else []
    sold = list(Product.objects.filter(code__in=cents.keys() - products_without_their_link()))
    names = names_needed(sold)
    products = [
        ProductPrice(
            code=product.code,
            name=product.name,
            heading=product.heading,
            price_cents=cents[product.code],
            on_sale=True,
            terms=terms_of(product, cents[product.code], names, scheduled.business_date),
        )
        for product in sold
    ]
    return SessionPrices(
        id=None,
        name=scheduled.name,
        starts_at=scheduled.starts_at,
        us_rate_cents=the_hall().rules.us_rate_cents,
        products=products,
        packages=_packages(plans, products),
    )


def _packages(plans: Sequence[PackagePlan], products: Sequence[ProductPrice]) -> list[PackagePrice]:
    """List the packages whose every item is still on sale."""
    names = {product.code: product.name for product in products if product.on_sale}
    return [
        PackagePrice(
            code=plan.code,
            name=plan.name,
            price_cents=plan.price_cents,
            items=[so_many(plan.items[c], name) for c, name in names.items() if c in plan.items],
        )
        for plan in plans
        if plan.items.keys() <= names.keys()
    ]
