"""This service creates a session's row and its offers.

The `floor` app opens and closes a session, with its games and pots.
"""

from collections.abc import Mapping
from datetime import date, timedelta

from core import clock
from core.errors import Refusal
from core.timekeeping import require_trusted_clock
from core.words import spoken_day
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from sessions.models import BingoSession, Offer, Product
from sessions.plans import ProductPlan
from sessions.selectors.schedule import (
    business_date_now,
    get_session_type,
    price_list_on,
    scheduled_between,
)
from sessions.selectors.sessions import require_unsigned
from sessions.services.weekly_roster import apply_weekly_roster

OPENS_AHEAD = timedelta(days=7)
OPENS_BEHIND = timedelta(days=2)


def create_session(*, actor: Staff | None, session_type: str, business_date: date) -> BingoSession:
    require_trusted_clock()
    kind = get_session_type(session_type)
    day = spoken_day(business_date)
    today = business_date_now()
    if not today - OPENS_BEHIND <= business_date <= today + OPENS_AHEAD:
        raise Refusal(
            "date_out_of_reach",
            f"A session can be opened from {OPENS_AHEAD.days} days before its date "
            f"to {OPENS_BEHIND.days} days after. Check the date, and this computer's clock.",
        )
    require_unsigned(business_date)
    held = scheduled_between(business_date, business_date)
    scheduled = next((each for each in held if each.session_type == kind), None)
    if scheduled is None:
        raise Refusal("not_scheduled", f"The schedule has no {kind.name} on {day}. Add it first.")
    if kind.sessions.filter(business_date=business_date).exists():
        raise Refusal("already_opened", f"The {kind.name} of {day} has already been opened.")
    prices = price_list_on(kind, business_date)
    if prices is None:
        raise Refusal("no_price_list", f"{kind.name} has no price list for {day}. Add one first.")
    hall = the_hall()
    session = BingoSession.objects.create(
        session_type=kind,
        name=scheduled.name,
        business_date=business_date,
        starts_at=scheduled.starts_at,
        jurisdiction_code=hall.jurisdiction_code,
        frozen_rules=hall.rules.model_dump(mode="json"),
        frozen_packages=prices.packages,
        opened_at=clock.now(),
        opened_by=actor,
    )
    add_offers(session, prices.prices_cents)
    apply_weekly_roster(session)
    return session


def add_offers(session: BingoSession, prices_cents: Mapping[str, int]) -> None:
    """Copy these products into a session, at these prices."""
    products = Product.objects.filter(code__in=prices_cents)
    Offer.objects.bulk_create(
        Offer(session=session, price_cents=prices_cents[facts["code"]], **facts)
        for facts in products.values("position", *ProductPlan.model_fields)
    )
