"""Balances, each with its natural sign: cash held, sales made and prizes owed are positive."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet, Sum

from ledger.accounts import kind_of, sign_of
from ledger.models import Transfer


def balances_in(transfers: QuerySet[Transfer]) -> Counter[str]:
    """Every account that these transfers touch, in one query."""
    totals: Counter[str] = Counter()
    for debit, credit, cents in transfers.values_list("debit", "credit").annotate(
        cents=Sum("amount_cents")
    ):
        totals[debit] += cents * sign_of(debit)
        totals[credit] -= cents * sign_of(credit)
    return totals


def balances(**filters: Any) -> Counter[str]:
    return balances_in(Transfer.objects.filter(**filters))


def balance(account: str) -> int:
    return balances_in(Transfer.objects.filter(Q(debit=account) | Q(credit=account)))[account]


def of_kind(totals: Mapping[str, int], kind: str) -> Counter[str]:
    """The accounts of one kind, by what follows the colon."""
    return Counter(
        {name.partition(":")[2]: cents for name, cents in totals.items() if kind_of(name) == kind}
    )


def net_sales(session_id: int, *, after_entry: int = 0) -> Counter[str]:
    """A session's sales by product code, less voids and refunds."""
    return of_kind(balances(session_id=session_id, entry_number__gt=after_entry), "sales")
