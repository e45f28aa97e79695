"""These pages edit products and price lists."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.versions import version_of
from games.selectors.programs import program_plans
from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.rules.packages import package_name
from planning.selectors.catalogue import (
    current_price_lists,
    get_price_list,
    price_lists,
    products_by_code,
)
from sessions.models import PriceList, Product, SessionType
from sessions.selectors.schedule import business_date_now, get_session_type
from sessions.terms import terms_words

KINDS = {
    "regular_book": "Regular book",
    "book": "Other book",
    "special": "Special",
    "ticket": "Ticket",
    "goods": "Goods",
}


@page("products/", MANAGER, menu=("Set-up", "Products", 20))
def products(request: HttpRequest) -> HttpResponse:
    priced = {code for each in current_price_lists().values() for code in each.prices_cents}
    plans, today = products_by_code(), business_date_now()
    names = {code: plan.name for code, plan in plans.items()}
    rows = [
        (each, KINDS[each.kind], each.code in priced, terms_words(plans[each.code], names, today))
        for each in Product.objects.all()
    ]
    games = {each.on_sale_from: each.on_sale_from for each, *_ in rows if each.on_sale_from}
    games |= {game.code: game.name for plan in program_plans() for game in plan.games}
    return render(
        request,
        "planning/products.html",
        {
            "rows": rows,
            "kinds": KINDS,
            "names": names,
            "games": games,
            "order_version": version_of([each.code for each, *_ in rows]),
        },
    )


@page("price-lists/", MANAGER, menu=("Set-up", "Prices", 30))
def price_lists_page(request: HttpRequest) -> HttpResponse:
    kinds, current = list(SessionType.objects.all()), current_price_lists()
    lists = [current.get(kind.code) for kind in kinds]
    context = {
        "columns": list(zip(kinds, lists, strict=True)),
        "rows": [
            (product, [each.prices_cents.get(product.code) if each else None for each in lists])
            for product in Product.objects.all()
        ],
        "others": [each for each in price_lists() if each not in lists],
        "today": business_date_now(),
    }
    return render(request, "planning/price_lists.html", context)


@page("price-lists/new/<slug:session_type>/", MANAGER)
def new_price_list(request: HttpRequest, session_type: str) -> HttpResponse:
    """Start a price list as a copy of this session's present prices, or else of another's."""
    kind, current = get_session_type(session_type), current_price_lists()
    model = current.get(kind.code) or next(iter(current.values()), None)
    draft = PriceList(
        session_type=kind,
        starts_on=business_date_now() + timedelta(days=kind.code in current),
        prices_cents=model.prices_cents if model else {},
        packages=model.packages if model else [],
    )
    return _editor(request, draft)


@page("price-lists/<int:price_list_id>/", MANAGER)
def price_list_page(request: HttpRequest, price_list_id: int) -> HttpResponse:
    return _editor(request, get_price_list(price_list_id))


def _editor(request: HttpRequest, prices: PriceList) -> HttpResponse:
    held = list(Product.objects.all())
    names = {product.code: product.name for product in held}

    def shown(package: dict[str, Any]) -> dict[str, Any]:
        """Blank a package's name if it was generated, so that it follows a change of price."""
        made = package_name(package["items"], package["price_cents"], names)
        return package | {"name": ""} if package["name"] == made else package

    context = {
        "prices": prices,
        "rows": [(product, prices.prices_cents.get(product.code)) for product in held],
        "packages": [
            (shown(package), [(product, package["items"].get(product.code)) for product in held])
            for package in prices.packages
        ],
        "no_items": [(product, None) for product in held],
    }
    return render(request, "planning/price_list.html", context)
