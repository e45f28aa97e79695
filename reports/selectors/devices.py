"""What moved through players' balances, and what was sold for devices."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.db.models import CharField, F, QuerySet, Sum, Value
from django.db.models.functions import Cast, Concat

from ledger.models import Transfer
from refunds.models import RefundLine
from reports.selectors.books import Movement, movements
from sales.models import Sale
from turbo import rules as turbo

# By a transfer's kind. Purchases are less their voids and refunds.
FLOWS = {
    "top_up": "Deposits",
    "sale": "Purchases",
    "void": "Purchases",
    "refund": "Purchases",
    "turbo_sale": "Turbo cards",
    "turbo_refund": "Turbo cards",
    "prize_paid": "Winnings",
    "instant_game": "Instant games",
    "cash_out": "Cashed out",
}
FLOW_NAMES = tuple(dict.fromkeys(FLOWS.values()))


def flows_by(transfers: QuerySet[Transfer], *, day: bool) -> dict[Any, Counter[str]]:
    """What each flow added to balances: by business date, or else by account."""
    found: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for side, sign in (("credit", 1), ("debit", -1)):
        theirs = transfers.filter(**{f"{side}__startswith": "player:"})
        sums = theirs.values_list("business_date" if day else side, "kind")
        for key, kind, cents in sums.annotate(Sum("amount_cents")):
            found[key][FLOWS[kind]] += sign * cents
    return found


def _ref(record: str, number: str) -> Concat:
    return Concat(Value(f"{record}:"), Cast(number, CharField()))


def _refunded(transfers: QuerySet[Transfer]) -> Iterator[Movement]:
    """One refund can hand back both paper and faces, so its lines say which is which."""
    refunds = transfers.filter(kind="refund")
    booked: dict[str, tuple[date, int | None]] = {
        ref: (on, session)
        for ref, on, session in refunds.values_list("ref", "business_date", "session_id")
    }
    lines = RefundLine.objects.filter(sale__electronic=True).annotate(
        ref=_ref("refund", "refund__number"), cents=F("quantity") * F("unit_cents")
    )
    for ref, product, cents in lines.values_list("ref", "product", "cents"):
        if ref in booked:
            yield Movement(*booked[ref], "refund", "sales", product, -cents)


def electronic_sales(transfers: QuerySet[Transfer], moved: list[Movement]) -> list[Movement]:
    """The part of `moved`, the movements of these transfers, that was sold for devices."""
    receipts = Sale.objects.filter(electronic=True).annotate(its_ref=_ref("sale", "number"))
    faces = movements(transfers.filter(ref__in=receipts.values("its_ref")))
    cards = [each for each in moved if each.code == turbo.CODE]
    return [each for each in (*faces, *cards, *_refunded(transfers)) if each.kind == "sales"]
