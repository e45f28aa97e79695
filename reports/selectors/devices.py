"""These selectors find what moved through players' balances, and what was sold for devices."""

from collections import Counter, defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Case, CharField, Q, QuerySet, Sum, Value, When
from django.db.models.functions import Cast, Concat

from ledger import accounts
from ledger.models import Transfer
from refunds.models import RefundLine
from reports.framework import ReportRequest
from reports.selectors.accounts import ref_number
from reports.selectors.books import Movement, movements, transfers_asked
from sales.till.models.sales import Sale
from turbo.side_game import Turbo


class Flow(NamedTuple):
    """A flow is one way in which money enters or leaves players' balances."""

    label: str
    event: str  # The `event` filter that finds it in the Transactions report.
    kinds: tuple[str, ...]


# Each flow is under the key of its column. Purchases are less their voids and refunds.
FLOWS = {
    "deposits_cents": Flow("Deposits", "account_deposits", ("top_up",)),
    "purchases_cents": Flow("Purchases", "purchases", ("sale", "void", "refund")),
    "turbo_cards_cents": Flow("Turbo cards", "turbo_cards", ("turbo_sale", "turbo_refund")),
    "winnings_cents": Flow("Winnings", "prizes_paid", ("prize_paid",)),
    "instant_games_cents": Flow("Instant games", "instant_games", ("instant_game",)),
    "cashed_out_cents": Flow("Cashed out", "cash_outs", ("cash_out",)),
}
FLOW_OF = {kind: key for key, flow in FLOWS.items() for kind in flow.kinds}


def flows_by(transfers: QuerySet[Transfer], *, day: bool) -> dict[Any, Counter[str]]:
    """Return what each flow added to balances, by business date or else by account."""
    found: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for side, sign in (("credit", 1), ("debit", -1)):
        theirs = transfers.filter(**{f"{side}__startswith": "player:"})
        sums = theirs.values_list("business_date" if day else side, "kind")
        for key, kind, cents in sums.annotate(Sum("amount_cents")):
            found[key][FLOW_OF[kind]] += sign * cents
    return found


def _ref(record: str, number: str) -> Concat:
    return Concat(Value(f"{record}:"), Cast(number, CharField()))


def _receipts(dates: tuple[date, date]) -> Q:
    """Match the transfers of sales for devices, which like their voids have the session's date."""
    sales = Sale.objects.filter(electronic=True, session__business_date__range=dates)
    return Q(ref__in=sales.order_by().values_list(_ref("sale", "number")))


def _refunded(transfers: QuerySet[Transfer]) -> dict[Transfer, int]:
    """Return how much of each refund was for electronic faces.

    One refund can hand back both paper and faces, so only its lines can tell.
    """
    refunds = transfers.filter(kind="refund", debit__startswith="sales:")
    numbers = refunds.values_list(ref_number("refund"))
    lines = RefundLine.objects.filter(
        refund__number__in=numbers, sale__electronic=True, sold__isnull=False
    )
    left: Counter[tuple[str, str]] = Counter()
    for line in lines.select_related("refund"):
        left[line.refund.ref, accounts.sales(line.product)] += line.amount_cents
    found = {}
    for each in refunds.order_by("id"):
        if cents := min(left[each.ref, each.debit], each.amount_cents):
            found[each] = cents
            left[each.ref, each.debit] -= cents
    return found


def electronic_part(request: ReportRequest) -> Case:
    """Return an expression for how much of a transfer in sales was for devices."""
    refunded, cards = _refunded(transfers_asked(request)), accounts.sales(Turbo.ledger_code)
    whole = [each.id for each, cents in refunded.items() if cents == each.amount_cents]
    wholly = Q(credit=cards) | Q(debit=cards) | Q(id__in=whole) | _receipts(request.dates)
    return Case(
        When(wholly, then="amount_cents"),
        *(When(id=t.id, then=cents) for t, cents in refunded.items() if cents < t.amount_cents),
        default=0,
        output_field=BigIntegerField(),
    )


def electronic_sales(request: ReportRequest, moved: list[Movement]) -> list[Movement]:
    """Return the part of `moved`, the request's movements, that was sold for devices."""
    transfers = transfers_asked(request)
    faces = movements(transfers.filter(_receipts(request.dates)))
    cards = [each for each in moved if each.code == Turbo.ledger_code]
    refunds = [
        Movement(t.business_date, t.session_id, t.kind, "sales", t.debit.partition(":")[2], -cents)
        for t, cents in _refunded(transfers).items()
    ]
    return [each for each in (*faces, *cards, *refunds) if each.kind == "sales"]
