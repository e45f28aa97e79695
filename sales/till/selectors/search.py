"""This selector searches receipts."""

from django.db.models import QuerySet

from sales.till.models.sales import Sale, SaleLine
from sales.till.shapes.sales import ReceiptQuery


def find_sales(query: ReceiptQuery) -> QuerySet[Sale]:
    """Return the sales that match a search, the latest first."""
    wanted = {
        "session_id": query.session_id,
        "session__business_date": query.business_date,
        "seller_id": query.seller_id,
    }
    sales = Sale.objects.filter(**{name: value for name, value in wanted.items() if value})
    if query.product:
        sales = sales.filter(id__in=SaleLine.objects.filter(product=query.product).values("sale"))
    if query.void is not None:
        sales = sales.exclude(voided_at__isnull=query.void)
    return sales.select_related("session").prefetch_related("lines").order_by("-number")
