"""These sections of the file say what is sold, for how much, and when."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from core.naming import require_unused
from hall.staff.models import Staff
from planning.rules.products import check_terms
from planning.selectors.catalogue import plans_of, price_lists, products_by_code, the_week
from planning.selectors.uses import uses_of_product, uses_of_session_type
from planning.services.products import order_products
from planning.services.schedule import MAX_SESSION_TYPES, edit_week
from planning.setup_file.section import Section
from planning.shapes.catalogue import (
    CancellationPlan,
    ClosedDayPlan,
    SessionTypePlan,
    SpecialEventPlan,
    Week,
)
from progressives.models import Pot
from sessions.models import (
    BingoSession,
    Cancellation,
    ClosedDay,
    PriceList,
    Product,
    SessionType,
    SpecialEvent,
)
from sessions.plans import MAX_PRODUCTS, PriceListPlan, ProductPlan
from sessions.selectors.schedule import business_date_now, get_session_type
from sessions.services.catalogue import save_price_list, save_product, save_session_type

MAX_DATED = 20_000
Named = SessionTypePlan | ProductPlan


def _free_the_names(held: Iterable[SessionType | Product], plans: Sequence[Named]) -> None:
    """Add "(old)" to the name of a row that the file lacks, if the file uses that name.

    Such a row may be kept for the records, and two cannot share a name.
    """
    taken: list[str] = []
    for plan in plans:
        require_unused(plan.name, "name", taken)
        taken.append(plan.name)
    names, codes = {name.casefold() for name in taken}, {plan.code for plan in plans}
    for row in held:
        if row.code not in codes and row.name.casefold() in names:
            row.name = f"{row.name[:54]} (old)"
            row.save()


def _load_session_types(actor: Staff | None, plans: Sequence[SessionTypePlan]) -> None:
    _free_the_names(SessionType.objects.all(), plans)
    for plan in plans:
        save_session_type(actor=actor, code=plan.code, name=plan.name)


def _tidy_session_types(_actor: Staff | None, plans: Sequence[SessionTypePlan]) -> None:
    named = {code for pot in Pot.objects.all() for code in pot.plan.sessions_named}
    for kind in SessionType.objects.exclude(code__in=[*named, *(plan.code for plan in plans)]):
        if not (kind.sessions.exists() or kind.slots.exists() or any(uses_of_session_type(kind))):
            kind.delete()


def _load_products(actor: Staff | None, plans: Sequence[ProductPlan]) -> None:
    _free_the_names(Product.objects.all(), plans)
    for plan in plans:
        check_terms(plan, [other for other in plans if other is not plan])
        save_product(actor=actor, plan=plan)
    # A product that the file lacks may be kept, and must not answer to another's barcode.
    Product.objects.exclude(code__in=[plan.code for plan in plans]).update(barcode="", needs=[])


def _tidy_products(actor: Staff | None, plans: Sequence[ProductPlan]) -> None:
    codes = [plan.code for plan in plans]
    for product in Product.objects.exclude(code__in=tuple(codes)):
        priced = PriceList.objects.filter(prices_cents__has_key=product.code).exists()
        if priced or any(uses_of_product(product.code)):
            codes.append(product.code)
        else:
            product.delete()
    order_products(actor=actor, codes=codes)


def _prices() -> list[PriceListPlan]:
    """List the price lists with sorted keys, since each database orders JSON in its own way."""
    return [
        PriceListPlan.model_validate_json(json.dumps(plan.model_dump(mode="json"), sort_keys=True))
        for plan in plans_of(PriceListPlan, price_lists())
    ]


def _load_prices(actor: Staff | None, plans: Sequence[PriceListPlan]) -> None:
    PriceList.objects.all().delete()
    for plan in plans:
        save_price_list(actor=actor, plan=plan)


def _load_closed_days(_actor: Staff | None, plans: Sequence[ClosedDayPlan]) -> None:
    """Replace the coming closed days. Past ones are added to the hall's own, and replace none."""
    ClosedDay.objects.filter(date__gte=business_date_now()).delete()
    days = [ClosedDay(**dict(plan)) for plan in plans]
    ClosedDay.objects.bulk_create(days, ignore_conflicts=True)


def _load_events(_actor: Staff | None, plans: Sequence[SpecialEventPlan]) -> None:
    """Replace the coming special events. One that has passed or been opened stays as it was."""
    opened = set(BingoSession.objects.values_list("session_type__code", "business_date"))
    for event in SpecialEvent.objects.filter(date__gte=business_date_now()):
        if (event.session_type.code, event.date) not in opened:
            event.delete()
    settled = opened | set(SpecialEvent.objects.values_list("session_type__code", "date"))
    for plan in plans:
        if (plan.session_type, plan.date) not in settled:
            kind = get_session_type(plan.session_type)
            SpecialEvent.objects.create(**dict(plan) | {"session_type": kind})


def _load_cancellations(_actor: Staff | None, plans: Sequence[CancellationPlan]) -> None:
    """Replace the coming cancellations, but for sessions that have been opened."""
    opened = set(BingoSession.objects.values_list("session_type__code", "business_date"))
    for each in Cancellation.objects.filter(date__gte=business_date_now()):
        if (each.session_type.code, each.date) not in opened:
            each.delete()
    for plan in plans:
        if (plan.session_type, plan.date) not in opened:
            kind = get_session_type(plan.session_type)
            kind.cancellations.get_or_create(date=plan.date, defaults={"reason": plan.reason})


SESSION_TYPES = Section(
    "session_types",
    Annotated[list[SessionTypePlan], Field(max_length=MAX_SESSION_TYPES)],
    lambda: plans_of(SessionTypePlan, SessionType.objects.all()),
    _load_session_types,
    key=lambda plan: plan.code,
    tidy=_tidy_session_types,
)
PRODUCTS = Section(
    "products",
    Annotated[list[ProductPlan], Field(max_length=MAX_PRODUCTS)],
    lambda: list(products_by_code().values()),
    _load_products,
    key=lambda plan: plan.code,
    tidy=_tidy_products,
)
PRICE_LISTS = Section(
    "price_lists",
    Annotated[list[PriceListPlan], Field(max_length=MAX_DATED)],
    _prices,
    _load_prices,
    key=lambda plan: f"{plan.session_type} from {plan.starts_on}",
)
WEEK = Section("week", Week, the_week, lambda actor, week: edit_week(actor=actor, week=week))
CLOSED_DAYS = Section(
    "closed_days",
    Annotated[list[ClosedDayPlan], Field(max_length=MAX_DATED)],
    lambda: plans_of(ClosedDayPlan, ClosedDay.objects.order_by("date")),
    _load_closed_days,
    key=lambda plan: plan.date,
)
SPECIAL_EVENTS = Section(
    "special_events",
    Annotated[list[SpecialEventPlan], Field(max_length=MAX_DATED)],
    lambda: plans_of(SpecialEventPlan, SpecialEvent.objects.order_by("date", "session_type_id")),
    _load_events,
    key=lambda plan: f"{plan.session_type} on {plan.date}",
)
CANCELLATIONS = Section(
    "cancellations",
    Annotated[list[CancellationPlan], Field(max_length=MAX_DATED)],
    lambda: plans_of(CancellationPlan, Cancellation.objects.select_related("session_type")),
    _load_cancellations,
    key=lambda plan: f"{plan.session_type} on {plan.date}",
    optional=True,
)
