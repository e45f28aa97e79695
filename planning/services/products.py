"""These commands add, change, order and remove products."""

from collections.abc import Mapping, Sequence

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.naming import code_for, require_room, require_unused
from core.versions import require_unchanged, version_of
from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.rules.products import check_terms
from planning.selectors.catalogue import get_product, products_by_code
from planning.selectors.uses import UsedBy, uses_of_product
from planning.shapes.catalogue import ProductDraft
from sessions.models import Offer, PriceList, Product
from sessions.plans import MAX_PRODUCTS, ProductPlan
from sessions.services.catalogue import save_product


@command("setup.product_edited")
@reviewed()
def edit_product(*, actor: Staff | None, draft: ProductDraft, code: str | None = None) -> Product:
    """Add a product, or change the one that has this `code`."""
    if code:
        held = get_product(code)
        require_unchanged(draft.version, held.version, held.name)
    return save_product(actor=actor, plan=checked_product(draft, code, products_by_code()))


def checked_product(
    draft: ProductDraft, code: str | None, products: Mapping[str, ProductPlan]
) -> ProductPlan:
    """Return what would be saved for a draft, beside these products. It writes nothing."""
    others = {each.code: each for each in products.values() if each.code != code}
    require_unused(draft.name, "product", (each.name for each in others.values()))
    require_room(len(others), MAX_PRODUCTS, "products")
    ticket, goods = draft.kind == "ticket", draft.kind == "goods"
    if not (ticket or goods or draft.faces_per_page):
        raise BadInput.at(
            "faces_per_page", "Only tickets and goods have no faces. Enter 1 or more."
        )
    if code and goods:
        for use in uses_of_product(code):
            if use.by in (UsedBy.GAME, UsedBy.POT):
                raise BadInput.at("kind", f"Goods have no game or pot, and this is {use.words}.")
    if code and (products[code].kind == "ticket") != ticket:
        for use in uses_of_product(code):
            if use.by is UsedBy.GAME:
                raise BadInput.at("kind", f"A ticket has no faces, and this is {use.words}.")
    # A removed product keeps its code in the books, so no new one takes it.
    ever_sold = Offer.objects.order_by().values_list("code", flat=True).distinct()
    code = code or code_for(draft.name, {*others, *ever_sold})
    facts = draft.model_dump(exclude={"version"}) | {"code": code}
    if ticket or goods:
        facts["faces_per_page"] = 0
    facts["needs_book"] = draft.needs_book and draft.kind not in ("regular_book", "goods")
    plan = ProductPlan.model_validate(facts)
    check_terms(plan, list(others.values()))
    return plan


@command("setup.products_ordered")
def order_products(
    *, actor: Staff | None, codes: Sequence[str], version: str | None = None
) -> None:
    held = list(Product.objects.values_list("code", flat=True))
    require_unchanged(version, version_of(held), "the order of the products")
    if sorted(codes) != sorted(held):
        raise BadInput.at("order", "The products have changed. Reload the page and try again.")
    for position, code in enumerate(codes):
        Product.objects.filter(code=code).update(position=position)
    note(codes=codes)


@command("setup.product_removed")
@reviewed()
def remove_product(*, actor: Staff | None, code: str) -> None:
    product = get_product(code)
    if uses := list(dict.fromkeys(use.words for use in uses_of_product(code))):
        raise Refusal("in_use", f"{product.name} cannot be removed: it is {'; '.join(uses)}.")
    for prices in PriceList.objects.filter(prices_cents__has_key=code):
        del prices.prices_cents[code]
        prices.packages = [each for each in prices.packages if code not in each["items"]]
        if prices.prices_cents:
            prices.save()
        else:
            prices.delete()
    note(code=code, name=product.name)
    product.delete()
    order_products(actor=actor, codes=list(Product.objects.values_list("code", flat=True)))
