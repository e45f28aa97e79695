"""These routes edit products and price lists."""

from core.versions import version_of
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from planning.selectors.catalogue import plan_of, plans_of, price_lists
from planning.services import prices, products
from planning.shapes.catalogue import PriceListDraft, ProductDraft, SavedPriceList, SavedProduct
from planning.shapes.hall import Order, SavedOrder
from sessions.models import Product


@api.get("products/", *STAFF)
def list_products(request: ApiRequest) -> list[SavedProduct]:
    """Books, specials, tickets and goods, in the till's order."""
    return plans_of(SavedProduct, Product.objects.all())


@api.post("products/", MANAGER, status=201)
def add_product(request: ApiRequest, body: ProductDraft) -> SavedProduct:
    """Add a product. Its code is made from its name, and never changes."""
    return plan_of(SavedProduct, products.edit_product(actor=request.actor, draft=body))


@api.put("products/<slug:code>/", MANAGER)
def change_product(request: ApiRequest, body: ProductDraft, code: str) -> SavedProduct:
    """Change a product, for sessions opened from now on."""
    return plan_of(SavedProduct, products.edit_product(actor=request.actor, draft=body, code=code))


@api.delete("products/<slug:code>/", MANAGER)
def remove_product(request: ApiRequest, code: str) -> None:
    """Remove a product and its prices, unless a program, pot or package names it."""
    products.remove_product(actor=request.actor, code=code)


@api.get("product-order/", *STAFF)
def get_product_order(request: ApiRequest) -> SavedOrder:
    """The products' codes, in the order of the till's buttons."""
    codes = list(Product.objects.values_list("code", flat=True))
    return SavedOrder(order=codes, version=version_of(codes))


@api.put("product-order/", MANAGER)
def order_products(request: ApiRequest, body: Order) -> None:
    """Set the order of the till's buttons."""
    products.order_products(actor=request.actor, codes=body.order, version=body.version)


@api.get("price-lists/", *STAFF)
def list_price_lists(request: ApiRequest) -> list[SavedPriceList]:
    """Every price list. Each holds until the next for its type of session starts."""
    return plans_of(SavedPriceList, price_lists())


@api.post("price-lists/", MANAGER, status=201)
def add_price_list(request: ApiRequest, body: PriceListDraft) -> SavedPriceList:
    """Add a price list, with its packages."""
    return plan_of(SavedPriceList, prices.edit_price_list(actor=request.actor, draft=body))


@api.put("price-lists/<int:price_list_id>/", MANAGER)
def change_price_list(
    request: ApiRequest, body: PriceListDraft, price_list_id: int
) -> SavedPriceList:
    """Change a price list, for sessions opened from now on."""
    saved = prices.edit_price_list(actor=request.actor, draft=body, price_list_id=price_list_id)
    return plan_of(SavedPriceList, saved)


@api.delete("price-lists/<int:price_list_id>/", MANAGER)
def remove_price_list(request: ApiRequest, price_list_id: int) -> None:
    """Remove a price list, unless a scheduled session would be left with none."""
    prices.remove_price_list(actor=request.actor, price_list_id=price_list_id)
