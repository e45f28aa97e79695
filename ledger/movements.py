"""This module sums the ledger's income and expense by day, session and account."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from ledger import accounts
from ledger.accounts import RESULT
from ledger.models import Transfer


class Movement(NamedTuple):
    """This is what one sort of event did to one account. `cents` is credits less debits."""

    day: date
    session_id: int | None
    event: str
    kind: str
    code: str
    cents: int


def movements(transfers: QuerySet[Transfer]) -> list[Movement]:
    """Sum the income and expense in these transfers, in two queries that read only one index."""
    takings = Q(debit__startswith="drawer:") | Q(debit=accounts.CARD)
    # Nearly every row is a sale into a drawer. Leaving those out spares the second query a sort.
    sides = (("credit", 1, transfers), ("debit", -1, transfers.exclude(takings, kind="sale")))
    found = []
    for side, sign, rows in sides:
        sums = rows.values_list("business_date", "session_id", "kind", side)
        for day, session_id, event, account, cents in sums.annotate(Sum("amount_cents")):
            kind, _, code = account.partition(":")
            if kind in RESULT:
                found.append(Movement(day, session_id, event, kind, code, sign * cents))
    return found
