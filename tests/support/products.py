"""Products' terms and goods, set up through the API."""

from collections import Counter

from django.utils.text import slugify

from tests.support.own_games import add_product


def product_named(hall, name):
    [product] = [each for each in hall.manager.get("products/") if each["name"] == name]
    return product


def edit_product(hall, name, **changes):
    product = product_named(hall, name)
    return hall.manager.put(f"products/{product['code']}/", **product | changes)


def add_need(hall, name, quantity, other):
    code = product_named(hall, other)["code"]
    needs = [each for each in product_named(hall, name)["needs"] if each["product"] != code]
    edit_product(hall, name, needs=[*needs, {"product": code, "quantity": quantity}])


def add_goods(hall, name, price_cents, tax_bp=0, **facts):
    return add_product(hall, name, price_cents, kind="goods", tax_bp=tax_bp, **facts)


def buy(hall, total_cents, items=None, **more):
    """One cash sale of several products, by name."""
    codes = {slugify(name): quantity for name, quantity in (items or {}).items()}
    return hall.cashier.post(hall.at("sales/"), items=codes, total_cents=total_cents, **more)


def balances(hall):
    listed = hall.manager.get("ledger/balances/")
    return Counter({each["account"]: each["balance_cents"] for each in listed})
