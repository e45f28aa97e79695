"""These are the sample hall's sessions and prices, from an Ontario hall's game guide."""

from datetime import date, time

from django.utils.text import slugify

from sessions.plans import PackagePlan, PriceListPlan, ProductPlan, SlotPlan

STARTS = {
    "Matinee": time(12, 30),
    "Budget": time(15, 45),
    "Evening": time(19),
    "Late Night": time(22, 30),
}
SESSION_TYPES = {slugify(name): name for name in STARTS}

_EARLY = {"needs_book": False, "heading": "Lickity Split Games"}

# Prices are in the order of STARTS, and None where a session does not sell the product.
_PRODUCTS: list[tuple[str, tuple[int | None, ...], dict[str, object]]] = [
    ("6 ON Regular Book", (800, 600, 800, 800), {"kind": "regular_book", "faces_per_page": 6}),
    ("9 ON Regular Book", (1200, 900, 1200, 1200), {"kind": "regular_book", "faces_per_page": 9}),
    ("Loonie Pot Ticket", (200, 200, 200, 200), {"kind": "ticket", "faces_per_page": 0}),
    ("Warm-Ups", (150, None, None, None), {"needs_book": False}),
    ("Mini Book", (None, None, 300, None), {"kind": "book", **_EARLY}),
    ("Club Special", (None, None, 100, None), {**_EARLY}),
    ("Lightning", (150, 150, 150, 150), {}),
    ("First Special", (100, None, None, None), {}),
    ("Mini Jackpot", (None, 50, None, None), {}),
    ("Treasure Chest Special", (None, None, 100, None), {}),
    ("Sunken Treasure Special", (None, None, None, 100), {}),
    ("Share The Wealth", (100, 50, 100, 100), {}),
    ("Double Action", (50, 50, 50, 50), {"faces_per_page": 1}),
    ("Super Jackpot", (200, None, 200, 200), {}),
    ("Budget Super Jackpot", (None, 100, None, None), {}),
    ("Bonanza", (50, 50, 50, 50), {"faces_per_page": 1}),
    ("Player's Progressive", (200, 200, 200, 200), {}),
    ("Jackpot", (100, 50, 100, 100), {}),
]

PRODUCTS = [
    ProductPlan.model_validate({"code": slugify(name), "name": name, **facts})
    for name, _, facts in _PRODUCTS
]

WEEK = [
    SlotPlan(session_type=slugify(name), weekday=weekday, starts_at=starts_at)
    for name, starts_at in STARTS.items()
    for weekday in range(7)
]


def _price_list(column: int, session_type: str) -> PriceListPlan:
    prices = {slugify(name): price for name, row, _ in _PRODUCTS if (price := row[column])}
    items = ["6-on-regular-book", "loonie-pot-ticket", "lightning", "share-the-wealth", "bonanza"]
    package = PackagePlan(
        code="night-out",
        name="Night Out Package",
        items=dict.fromkeys(items, 1),
        price_cents=sum(prices[code] for code in items) - 1_00,
    )
    return PriceListPlan(
        session_type=session_type,
        starts_on=date(2000, 1, 1),
        prices_cents=prices,
        packages=(package,),
    )


PRICE_LISTS = [_price_list(column, code) for column, code in enumerate(SESSION_TYPES)]
