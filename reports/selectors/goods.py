"""These selectors read what goods brought in, and the tax that was taken with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from ledger.accounts import TAX_OWED
from ledger.models import Transfer
from ledger.selectors import balances_in
from reports.selectors.books import Movement, step_of


def goods_by_step(moved: Iterable[Movement]) -> dict[str, Counter[str]]:
    """Sum each item's sales before tax, as "sold", "voided" and "refunded"."""
    sold: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in moved:
        if each.kind == "goods":
            sold[each.code][step_of(each)] += each.cents
    return sold


def tax_taken(transfers: QuerySet[Transfer]) -> int:
    """Return the tax taken at the till, less voids and refunds. Remitting it changes nothing."""
    at_the_till = transfers.filter(kind__in=("sale", "void", "refund"))
    return balances_in(at_the_till.filter(Q(debit=TAX_OWED) | Q(credit=TAX_OWED)))[TAX_OWED]
