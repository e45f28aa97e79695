"""These selectors add up balances.

Each has its natural sign: cash held, sales made and prizes owed are all positive.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet, Sum

from core.prepared import prepared_values
from ledger.accounts import kind_of, sign_of
from ledger.models import ClosedMonth, Transfer


def balances_in(transfers: QuerySet[Transfer]) -> Counter[str]:
    """Return the balance of every account that these transfers touch, in one query."""
    return _balances(_by_pair(transfers))


def _by_pair(transfers: QuerySet[Transfer]) -> QuerySet[Transfer, Any]:
    return transfers.values_list("debit", "credit").annotate(cents=Sum("amount_cents"))


def _balances(pairs: Iterable[Sequence[Any]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for debit, credit, cents in pairs:
        totals[debit] += cents * sign_of(debit)
        totals[credit] -= cents * sign_of(credit)
    return totals


def balances(**filters: Any) -> Counter[str]:
    return balances_in(Transfer.objects.filter(**filters))


def _sides(accounts: Sequence[str]) -> QuerySet[Transfer, Any]:
    debits, credits = (
        Transfer.objects.filter(**{f"{side}__in": accounts})
        .values_list(side)
        .annotate(cents=Sum("amount_cents") * sign)
        for side, sign in (("debit", 1), ("credit", -1))
    )
    return debits.union(credits, all=True)


def balances_of(*accounts: str) -> Counter[str]:
    """Return these accounts' balances over all time, in one query that reads only indexes."""
    totals: Counter[str] = Counter()
    for account, cents in _sides(accounts):
        totals[account] += cents * sign_of(account)
    return totals


@prepared_values
def _sides_of(account: str) -> QuerySet[Transfer, Any]:
    return _sides([account])


def balance(account: str) -> int:
    cents: int = sum(side for _account, side in _sides_of(account))
    return cents * sign_of(account)


def of_kind(totals: Mapping[str, int], kind: str) -> Counter[str]:
    """Pick out the accounts of one kind, keyed by the part of the name after the colon."""
    return Counter(
        {name.partition(":")[2]: cents for name, cents in totals.items() if kind_of(name) == kind}
    )


@prepared_values
def _since(session_id: int, after_entry: int) -> QuerySet[Transfer, Any]:
    return _by_pair(Transfer.objects.filter(session_id=session_id, entry_number__gt=after_entry))


def net_sales(session_id: int, *, after_entry: int = 0) -> Counter[str]:
    """Return a session's sales by product code, less voids and refunds."""
    return of_kind(_balances(_since(session_id, after_entry)), "sales")


def sales_before_refunds(session_id: int, **which: Any) -> Counter[str]:
    """Return a session's net sales by product code, ignoring the refunds that match `which`."""
    transfers = Transfer.objects.filter(session_id=session_id).exclude(kind="refund", **which)
    return of_kind(balances_in(transfers), "sales")


def is_closed(day: date) -> bool:
    return ClosedMonth.objects.filter(month=day.replace(day=1)).exists()


def first_open_day(today: date) -> date:
    """Return today, unless the clock has been set back to a month that is closed, or before it."""
    closed = ClosedMonth.objects.filter(month__gte=today.replace(day=1)).order_by("month").last()
    return (closed.month + timedelta(days=31)).replace(day=1) if closed else today
