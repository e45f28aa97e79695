"""These inspections check that prizes, payments and cheques agree with the ledger."""

from collections.abc import Iterator

from django.db.models import Count, F, Q, Sum

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.selectors import balance
from verification.prizes.models.payments import Cheque, Payment
from verification.prizes.models.prizes import Prize


@inspection
def prizes_owed_equal_the_ledger() -> Iterator[str]:
    unpaid = Prize.objects.filter(status=Prize.Status.OWED)
    owed = unpaid.aggregate(cents=Sum("amount_cents", default=0))["cents"]
    if owed != (booked := balance(accounts.PRIZES_OWED)):
        yield f"Unpaid prizes come to {dollars(owed)}, but the ledger owes {dollars(booked)}."


@inspection
def prizes_equal_their_lines() -> Iterator[str]:
    prizes = Prize.objects.filter(side_game="").annotate(
        shares=Sum("lines__amount_cents", default=0)
    )
    for prize in prizes.exclude(amount_cents=F("shares")):
        amount, shares = dollars(prize.amount_cents), dollars(prize.shares)
        yield f"Prize {prize.number} is for {amount}, but its shares come to {shares}."


@inspection
def prizes_are_paid_once() -> Iterator[str]:
    paid = Q(status=Prize.Status.PAID)
    prizes = Prize.objects.annotate(times=Count("payments"))
    for prize in prizes.exclude(paid, times=1).exclude(~paid, times=0):
        yield f"Prize {prize.number} is marked {prize.status}. Payments of it: {prize.times}."
    handed = F("paid_cents") + F("withheld_cents") + F("merchandise_cents") + F("rounding_cents")
    for payment in Payment.objects.exclude(prize__amount_cents=handed):
        yield f"Prize {payment.prize.number} differs from what was paid for it."


@inspection
def withholdings_equal_the_ledger() -> Iterator[str]:
    unsent = Payment.objects.filter(remittance=None)
    held = unsent.aggregate(cents=Sum("withheld_cents", default=0))["cents"]
    if held != (booked := balance(accounts.WITHHELD)):
        yield f"{dollars(held)} is withheld from prizes, but the ledger holds {dollars(booked)}."


@inspection
def cheques_equal_what_they_paid() -> Iterator[str]:
    for cheque in Cheque.objects.select_related("payment", "remittance__payment").iterator():
        due = cheque.payment.paid_cents if cheque.payment else 0
        due += cheque.remittance.payment.withheld_cents if cheque.remittance else 0
        if cheque.amount_cents != due:
            yield f"Cheque {cheque.number} should be for {dollars(due)}."
