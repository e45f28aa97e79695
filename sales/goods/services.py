"""These commands record deliveries and counts of goods."""

from core import clock
from core.commands import command, note
from core.errors import find
from core.questions import ask
from hall.staff.models import Staff
from sales.goods.models import StockEntry
from sales.goods.selectors import last_entries, sold_ever
from sessions.models import Product, ProductKind
from sessions.selectors.schedule import business_date_now

LARGEST_LIKELY_DELIVERY = 2_000


@command("goods.received")
def receive_goods(*, actor: Staff, code: str, quantity: int, remark: str = "") -> StockEntry:
    entry = _entry(actor, code, StockEntry.Kind.RECEIVED, quantity, remark)
    if quantity > LARGEST_LIKELY_DELIVERY:
        ask(f"{quantity:,} × {entry.name} is much more than usual. Is it right?")
    entry.on_hand = (entry.expected or 0) + quantity
    entry.save()
    return entry


@command("goods.counted")
def count_goods(*, actor: Staff, code: str, quantity: int, remark: str = "") -> StockEntry:
    """Record a count, which becomes the stock. It moves no money."""
    entry = _entry(actor, code, StockEntry.Kind.COUNTED, quantity, remark)
    if entry.difference:
        ask(f"You counted {quantity:,}, and the books have {entry.expected:,}. Is the count right?")
    entry.on_hand = quantity
    entry.save()
    return entry


def _entry(actor: Staff, code: str, kind: str, quantity: int, remark: str) -> StockEntry:
    product = find(Product.objects.filter(kind=ProductKind.GOODS), "such item of goods", code=code)
    entry = StockEntry(
        product=code,
        name=product.name,
        kind=kind,
        at=clock.now(),
        business_date=business_date_now(),
        actor=actor,
        remark=remark,
        sold_ever=sold_ever()[code],
        quantity=quantity,
    )
    if last := last_entries().get(code):
        entry.sold = entry.sold_ever - last.sold_ever
        entry.expected = last.on_hand - entry.sold
    note(product=code, quantity=quantity, expected=entry.expected)
    return entry
