"""These selectors read how much of each item of goods should be on hand, and the tax taken."""

from collections import Counter

from django.db.models import F, Max, Q, QuerySet, Sum

from ledger.accounts import TAX_OWED
from ledger.models import Transfer
from ledger.selectors import balances_in
from sales.goods.models import StockEntry
from sales.goods.shapes import GoodsStock
from sales.till.models.sales import SaleLine
from sessions.models import Offer, Product, ProductKind


def sold_ever() -> Counter[str]:
    """Count the goods ever sold, less voids and refunds, by product code."""
    sessions = Offer.objects.filter(kind=ProductKind.GOODS).values("session")
    lines = SaleLine.objects.filter(
        sale__session__in=sessions, sale__voided_at=None, kind=ProductKind.GOODS
    )
    sums = lines.order_by().values_list("product").annotate(n=Sum(F("quantity") - F("returned")))
    return Counter(dict(sums))


def last_entries() -> dict[str, StockEntry]:
    latest = StockEntry.objects.order_by().values("product").annotate(last=Max("id")).values("last")
    return {entry.product: entry for entry in StockEntry.objects.filter(id__in=latest)}


def stock_of_goods() -> list[GoodsStock]:
    sold, entries = sold_ever(), last_entries()
    stock = []
    for product in Product.objects.filter(kind=ProductKind.GOODS):
        last = entries.get(product.code)
        since = sold[product.code] - (last.sold_ever if last else 0)
        stock.append(
            GoodsStock(
                code=product.code,
                name=product.name,
                barcode=product.barcode,
                last_entry_at=last.at if last else None,
                sold_since=since,
                on_hand=last.on_hand - since if last else None,
            )
        )
    return stock


def tax_taken(transfers: QuerySet[Transfer]) -> int:
    """Return the tax taken at the till, less voids and refunds. Remitting it changes nothing."""
    at_the_till = transfers.filter(kind__in=("sale", "void", "refund"))
    return balances_in(at_the_till.filter(Q(debit=TAX_OWED) | Q(credit=TAX_OWED)))[TAX_OWED]
