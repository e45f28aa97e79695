"""This selector reads which Braille cards are on loan."""

from django.db.models import QuerySet

from sales.stock.models.braille import BrailleLoan
from sales.till.selectors.receipts import held_lines


def loans_in(session_id: int) -> QuerySet[BrailleLoan]:
    """Return a session's loans. A loan ends when its receipt is voided or wholly refunded."""
    standing = held_lines().filter(sale__session_id=session_id).values("sale_id")
    return BrailleLoan.objects.filter(sale_id__in=standing).select_related("card", "sale")
