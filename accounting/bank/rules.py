"""These rules match a statement's lines to the books, and find the lines already held."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from accounting.bank.shapes import BankEntry, ListedBankLine, NewBankLine
from core.searching import letters_of, plain

STALE_AFTER = timedelta(days=183)  # A bank need not honour a cheque after six months.
REACHES_THE_BANK_IN = timedelta(days=10)
ENTERED_LATE_BY = timedelta(days=5)
VOUCHER_ENTERED_LATE_BY = timedelta(days=45)

_CHEQUE = r"\b(?:cheque|check|chq|chk|ck)\W*(?:(?:no|number|num|ndeg)\W*)?"


def cheque_named_in(description: str) -> int | None:
    found = re.search(rf"{_CHEQUE}0*([1-9]\d{{0,11}})(?!\d)", plain(description))
    return int(found[1]) if found else None


def cheque_of_reference(reference: str) -> int | None:
    """Return the cheque that a voucher's reference names, by a number alone or in words."""
    return cheque_named_in(f"cheque {reference}" if reference.strip("# ").isdigit() else reference)


def are_new(lines: Iterable[NewBankLine], held: Iterable[ListedBankLine]) -> list[bool]:
    """Say of each line whether it is new. Lines that are alike are counted, so twins both stay."""

    def likeness(line: NewBankLine | ListedBankLine) -> tuple[object, ...]:
        return line.day, line.amount_cents, line.cheque_number or letters_of(line.description)

    spare, new = Counter(map(likeness, held)), []
    for line in lines:
        spare[likeness(line)] -= 1
        new.append(spare[likeness(line)] < 0)
    return new


def _same_cheque(line: ListedBankLine, entry: BankEntry) -> bool:
    return line.cheque_number is not None and line.cheque_number == entry.cheque_number


def _near_in_time(line: ListedBankLine, entry: BankEntry) -> bool:
    if line.cheque_number and entry.cheque_number:
        return False
    late = VOUCHER_ENTERED_LATE_BY if entry.by_voucher else ENTERED_LATE_BY
    wait = STALE_AFTER if line.cheque_number and entry.by_voucher else REACHES_THE_BANK_IN
    if entry.cheque_number and re.search(_CHEQUE, plain(line.description)):
        wait = STALE_AFTER
    return entry.day - late <= line.day <= entry.day + wait


def pairs(
    lines: Sequence[ListedBankLine], entries: Iterable[BankEntry]
) -> list[tuple[ListedBankLine, BankEntry]]:
    """Pair lines with entries of the same amount: first by cheque number, and then by date.

    The nearest entry on or before the line's day is taken, or else the nearest after it.
    """
    free: defaultdict[int, list[BankEntry]] = defaultdict(list)
    for each in entries:
        free[each.amount_cents].append(each)
    found: dict[int, tuple[ListedBankLine, BankEntry]] = {}
    for fits in (_same_cheque, _near_in_time):
        for line in lines:
            same_amount = () if line.id in found else free[line.amount_cents]
            if fitting := [each for each in same_amount if fits(line, each)]:
                entry = min(fitting, key=lambda e: (e.day > line.day, abs(e.day - line.day), e.id))
                free[line.amount_cents].remove(entry)
                found[line.id] = line, entry
    return list(found.values())
