"""These commands save session types, products, price lists and the weekly schedule."""

from collections.abc import Sequence

from core.commands import command, note
from core.errors import BadInput
from core.prepared import insert
from hall.staff.models import Staff
from sessions.models import PriceList, Product, SessionType, Slot
from sessions.plans import PriceListPlan, ProductPlan, SlotPlan
from sessions.selectors.schedule import get_session_type


@command("setup.session_type_saved")
def save_session_type(*, actor: Staff | None, code: str, name: str) -> SessionType:
    note(code=code, name=name)
    return SessionType.objects.update_or_create(code=code, defaults={"name": name})[0]


@command("setup.product_saved")
def save_product(*, actor: Staff | None, plan: ProductPlan) -> Product:
    facts = plan.model_dump(mode="json")
    facts["needs_book"] &= plan.kind not in ("regular_book", "goods")
    note(product=plan)
    new = {**facts, "position": Product.objects.count()}
    return Product.objects.update_or_create(code=plan.code, defaults=facts, create_defaults=new)[0]


@command("setup.products_added")
def add_products(*, actor: Staff | None, plans: Sequence[ProductPlan]) -> None:
    """Save a long list of new products at once. Each has been checked against the others."""
    placed = enumerate(plans, start=Product.objects.count())
    insert([Product(**plan.model_dump(mode="json"), position=place) for place, plan in placed])
    note(steps=[{"action": "setup.product_saved", "product": plan} for plan in plans])


@command("setup.price_list_saved")
def save_price_list(*, actor: Staff | None, plan: PriceListPlan) -> PriceList:
    known = set(Product.objects.values_list("code", flat=True))
    if unknown := plan.prices_cents.keys() - known:
        raise BadInput.at("prices_cents", f"There is no product “{unknown.pop()}”.")
    for package in plan.packages:
        if package.items.keys() - plan.prices_cents.keys():
            raise BadInput.at("packages", f"{package.name} holds something that has no price here.")
        if package.price_cents > package.cost_singly(plan.prices_cents):
            raise BadInput.at("packages", f"{package.name} costs more than its items do singly.")
    note(price_list=plan)
    return PriceList.objects.update_or_create(
        session_type=get_session_type(plan.session_type),
        starts_on=plan.starts_on,
        defaults=plan.model_dump(mode="json", include={"prices_cents", "packages"}),
    )[0]


@command("setup.week_saved")
def save_week(*, actor: Staff | None, slots: Sequence[SlotPlan]) -> None:
    if len({(slot.session_type, slot.weekday) for slot in slots}) < len(slots):
        raise BadInput.at("slots", "A type of session is held at most once a day.")
    types = {code: get_session_type(code) for code in {slot.session_type for slot in slots}}
    Slot.objects.all().delete()
    Slot.objects.bulk_create(
        Slot(session_type=types[slot.session_type], weekday=slot.weekday, starts_at=slot.starts_at)
        for slot in slots
    )
    note(slots=slots)
