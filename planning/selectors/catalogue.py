"""These selectors read rows of the set-up back as the plans that they were saved from."""

from collections.abc import Iterable
from datetime import date
from typing import TypeVar

from django.db.models import Model, QuerySet
from pydantic import BaseModel

from core.errors import find
from core.prepared import prepared
from core.versions import version_of
from games.timing import WEEKDAYS
from planning.shapes.catalogue import SavedWeek, Week
from sessions.models import PriceList, Product, SessionType, Slot
from sessions.plans import ProductPlan
from sessions.selectors.schedule import business_date_now

P = TypeVar("P", bound=BaseModel)


def plan_of(shape: type[P], row: Model) -> P:
    facts = {name: getattr(row, name) for name in shape.model_fields}
    # A plan names a session type by its code.
    return shape.model_validate(
        {name: each.code if isinstance(each, SessionType) else each for name, each in facts.items()}
    )


def plans_of(shape: type[P], rows: Iterable[Model]) -> list[P]:
    return [plan_of(shape, row) for row in rows]


def get_product(code: str) -> Product:
    return find(Product.objects.all(), "such product", code=code)


def get_price_list(price_list_id: int) -> PriceList:
    return find(PriceList.objects.all(), "such price list", id=price_list_id)


@prepared
def _products() -> QuerySet[Product]:
    return Product.objects.all()


def products_by_code() -> dict[str, ProductPlan]:
    return {plan.code: plan for plan in plans_of(ProductPlan, _products())}


@prepared
def price_lists() -> QuerySet[PriceList]:
    lists = PriceList.objects.select_related("session_type")
    return lists.order_by("session_type_id", "starts_on")


def current_price_lists(day: date | None = None) -> dict[str, PriceList]:
    """Return the price list in force for each type of session, or else its first list.

    That is today, unless `day` is later.
    """
    today = max(business_date_now(), day or date.min)
    found: dict[str, PriceList] = {}
    for each in price_lists():
        if each.starts_on <= today or each.session_type.code not in found:
            found[each.session_type.code] = each
    return found


def price_lists_to_come() -> list[PriceList]:
    """Return the price lists that a session may yet open with."""
    current = current_price_lists()
    return [
        each
        for each in price_lists()
        if each.starts_on >= current[each.session_type.code].starts_on
    ]


def the_week() -> Week:
    starts: dict[str, dict[str, object]] = {}
    for slot in Slot.objects.select_related("session_type").order_by("session_type_id", "weekday"):
        starts.setdefault(slot.session_type.code, {})[WEEKDAYS[slot.weekday]] = slot.starts_at
    return Week.model_validate({"starts": starts})


def saved_week() -> SavedWeek:
    week = the_week()
    return SavedWeek(starts=week.starts, version=version_of(week))
