"""These commands add, change and remove price lists."""

from pydantic import ValidationError

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.naming import code_for, require_room, require_unused
from core.questions import ask
from core.versions import require_unchanged
from core.words import long_date
from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.rules.carrying import carried_forward
from planning.rules.packages import package_name
from planning.selectors.catalogue import current_price_lists, get_price_list, plan_of, plans_of
from planning.shapes.catalogue import PriceListDraft
from sessions.models import PriceList, Product
from sessions.plans import PriceListPlan
from sessions.selectors.schedule import business_date_now, get_session_type, price_list_on
from sessions.services.catalogue import save_price_list

MAX_PRICE_LISTS = 1_000


def _plan_from(draft: PriceListDraft) -> PriceListPlan:
    if not draft.prices_cents:
        raise BadInput("bad_input", "Give at least one product a price.")
    names = dict(Product.objects.values_list("code", "name"))
    kept = {package.code or "" for package in draft.packages}
    made: dict[str, dict[str, object]] = {}
    for place, package in enumerate(draft.packages):
        if not package.items:
            raise BadInput.at(f"packages.{place}.price_cents", "Say what this package holds.")
        name = package.name or package_name(package.items, package.price_cents, names)
        others = [str(each["name"]) for each in made.values()]
        require_unused(name, "package", others, f"packages.{place}.name")
        code = package.code
        if not code or code in made:
            code = code_for(name, {*kept, *made})
        made[code] = package.model_dump() | {"code": code, "name": name}
    facts = draft.model_dump(exclude={"version"})
    return PriceListPlan.model_validate(facts | {"packages": list(made.values())})


@command("setup.price_list_edited", urgent=True)
@reviewed()
def edit_price_list(
    *, actor: Staff | None, draft: PriceListDraft, price_list_id: int | None = None
) -> PriceList:
    kind = get_session_type(draft.session_type)
    if kind.price_lists.filter(starts_on=draft.starts_on).exclude(id=price_list_id or 0).exists():
        message = f"{kind.name} already has prices from that day. Change those, or pick another."
        raise BadInput.at("starts_on", message)
    replaced = price_list_on(kind, draft.starts_on)
    if price_list_id is not None:
        old = get_price_list(price_list_id)
        if old.session_type == kind:
            replaced = old
        require_unchanged(draft.version, old.version, "this price list")
        if old.session_type != kind or draft.starts_on > max(old.starts_on, business_date_now()):
            _require_spare(old)
        old.session_type, old.starts_on = kind, draft.starts_on
        old.save()
    else:
        require_room(PriceList.objects.count(), MAX_PRICE_LISTS, "price lists")
    plan = _plan_from(draft)
    saved = save_price_list(actor=actor, plan=plan)
    # `replaced` was read before the save, so it still holds the old prices.
    if replaced:
        _carry_forward(actor, plan_of(PriceListPlan, replaced), plan)
    in_force = price_list_on(kind, business_date_now())
    if in_force and saved.starts_on < in_force.starts_on:
        ask(
            f"These prices start on {long_date(saved.starts_on)}, and those from "
            f"{long_date(in_force.starts_on)} have already taken their place, so nothing will "
            "be sold at them. Check the date.",
            yes="Keep that date",
        )
    return saved


def _carry_forward(actor: Staff | None, old: PriceListPlan, new: PriceListPlan) -> None:
    """Add what has just gone on sale to the scheduled lists, or it would vanish on their day."""
    kind, today = get_session_type(new.session_type), business_date_now()
    if kind.price_lists.filter(starts_on__gt=new.starts_on, starts_on__lte=today).exists():
        return
    scheduled = kind.price_lists.filter(starts_on__gt=new.starts_on).order_by("starts_on")
    for later in plans_of(PriceListPlan, scheduled):
        try:
            fuller = carried_forward(old, new, later)
        except ValidationError as error:
            raise BadInput(
                "bad_input",
                f"The prices from {long_date(later.starts_on)} have no room for what you added. "
                "Take something off that list first.",
            ) from error
        if fuller != later:
            save_price_list(actor=actor, plan=fuller)


def _require_spare(prices: PriceList) -> None:
    """Refuse to take away the only prices that a scheduled type of session has today."""
    kind = prices.session_type
    in_force = (
        current_price_lists()[kind.code] == prices and prices.starts_on <= business_date_now()
    )
    earlier = kind.price_lists.filter(starts_on__lt=prices.starts_on)
    if in_force and kind.slots.exists() and not earlier.exists():
        raise Refusal(
            "in_use",
            f"{kind.name} is on the schedule and would have no prices today. "
            "Change these prices, or add new ones from a later day.",
        )


@command("setup.price_list_removed", urgent=True)
@reviewed()
def remove_price_list(*, actor: Staff | None, price_list_id: int) -> None:
    prices = get_price_list(price_list_id)
    _require_spare(prices)
    note(session_type=prices.session_type.code, starts_on=prices.starts_on)
    prices.delete()
