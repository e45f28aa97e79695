"""This module reads what the books have put through the bank, in the words of a statement."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q

from accounting.bank.models import MatchedEntry
from accounting.bank.rules import cheque_of_reference
from accounting.bank.shapes import BankEntry
from accounting.expenses.models import Voucher
from ledger.accounts import BANK
from ledger.models import Transfer
from sales.cash.models.drawers import CashMove
from sales.cash.models.us_cash import UsCashMove
from verification.prizes.models.payments import Cheque

_CALLED = {"prize_paid": "Prize", "remittance": "Withheld prize sent on"}


def _cheque_numbers() -> dict[tuple[str, datetime], int]:
    """Return each good cheque's number, by the `ref` and the time of its transfer."""
    good = Cheque.objects.filter(spoiled_at=None)
    prizes = good.filter(payment__isnull=False, remittance=None).values_list(
        "payment__prize__number", "payment__at", "number"
    )
    sent_on = good.exclude(remittance=None).values_list("remittance", "remittance__at", "number")
    return {
        (f"{kind}:{which}", at): number
        for kind, cheques in (("prize", prizes), ("remittance", sent_on))
        for which, at, number in cheques
    }


def _cash_descriptions() -> dict[str, str]:
    banked = CashMove.objects.filter(kind__in=(CashMove.Kind.DEPOSIT, CashMove.Kind.WITHDRAWAL))
    us = UsCashMove.objects.filter(kind=UsCashMove.Kind.DEPOSIT)
    return {
        **{f"cash:{each.id}": f"{each.get_kind_display()} {each.reference}" for each in banked},
        **{f"us:{each.id}": f"Deposit of U.S. cash {each.reference}" for each in us},
    }


def _whole_entries(transfers: Iterable[Transfer]) -> list[tuple[Transfer, int]]:
    """Add up each command's transfers for one thing, as a U.S. deposit has two."""
    sums: dict[tuple[int, str], tuple[Transfer, int]] = {}
    for each in transfers:
        first, cents = sums.get((each.entry_number, each.ref), (each, 0))
        cents += each.amount_cents if each.debit == BANK else -each.amount_cents
        sums[each.entry_number, each.ref] = first, cents
    return list(sums.values())


def bank_entries() -> list[BankEntry]:
    """List the entries, oldest first. A voucher and its reversal cancel unless one is matched."""
    vouchers = {each.ref: each for each in Voucher.objects.filter(source=Voucher.Source.BANK)}
    matched = set(MatchedEntry.objects.values_list("transfer__ref", flat=True))
    undone = (
        {ref, f"voucher:{each.reverses_id}"} for ref, each in vouchers.items() if each.reverses_id
    )
    cancelled = {ref for pair in undone if not pair & matched for ref in pair}
    cheques, cash = _cheque_numbers(), _cash_descriptions()
    transfers = Transfer.objects.filter(Q(debit=BANK) | Q(credit=BANK)).order_by("id")
    entries = []
    for first, cents in _whole_entries(transfers):
        cheque = cheques.get((first.ref, first.at))
        if voucher := vouchers.get(first.ref):
            called = "Reversal" if voucher.reverses_id else voucher.get_kind_display()
            words = f"{called}, voucher {voucher.id}: {voucher.payee}, {voucher.reference}"
            cheque = cheque_of_reference(voucher.reference) if cents < 0 else None
        else:
            called = _CALLED.get(first.kind, first.kind.replace("_", " ").capitalize())
            words = cash.get(first.ref) or f"{called}, no. {first.ref.partition(':')[2]}"
        if first.ref not in cancelled:
            entries.append(
                BankEntry(
                    id=first.id,
                    day=first.business_date,
                    description=words.strip(),
                    cheque_number=cheque,
                    amount_cents=cents,
                    by_voucher=voucher is not None,
                )
            )
    return sorted(entries, key=lambda each: (each.day, each.id))
