"""These selectors say what is matched, and what is left over on either side."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import Max, Min

from accounting.bank.models import BankLine, BankMatch, MatchedEntry
from accounting.bank.rules import STALE_AFTER
from accounting.bank.selectors.entries import bank_entries
from accounting.bank.shapes import BankEntry, ListedBankLine, ListedBankMatch, Reconciliation
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now


def bank_lines(**which: Any) -> list[ListedBankLine]:
    return [ListedBankLine.model_validate(each) for each in BankLine.objects.filter(**which)]


def unmatched(entries: Iterable[BankEntry]) -> list[BankEntry]:
    matched = set(MatchedEntry.objects.values_list("transfer_id", flat=True))
    return [each for each in entries if each.id not in matched]


def _listed(match: BankMatch, every_entry: Mapping[int, BankEntry]) -> ListedBankMatch:
    lines = [ListedBankLine.model_validate(each) for each in match.lines.all()]
    entries = [every_entry[each.transfer_id] for each in match.entries.all()]
    return ListedBankMatch(
        id=match.id,
        lines=lines,
        entries=entries,
        amount_cents=sum(each.amount_cents for each in lines or entries),
        by_hand=match.by_hand,
        reason=match.reason,
    )


def reconciliation(month: date | None = None) -> Reconciliation:
    """Return all that is left over, whatever its month, with one month's matches."""
    span = BankLine.objects.aggregate(first=Min("day"), last=Max("day"))
    first, last = month_of(month or span["last"] or business_date_now())
    # A hall that begins to import statements is not asked to match the years before them.
    since = (span["first"] or first).replace(day=1)
    entries = {each.id: each for each in bank_entries()}
    left = unmatched(entries.values())
    with_lines = BankMatch.objects.filter(lines__day__range=(first, last))
    without = BankMatch.objects.filter(
        lines=None, entries__transfer__business_date__range=(first, last)
    )
    found = (with_lines | without).distinct().prefetch_related("lines", "entries")
    matches = [_listed(match, entries) for match in found]
    return Reconciliation(
        month=first,
        last_line_on=span["last"],
        lines_left=bank_lines(match=None),
        entries_left=[each for each in left if each.day >= since],
        earlier_entries=[each for each in left if since - STALE_AFTER <= each.day < since],
        matches=sorted(matches, key=lambda match: (match.lines or match.entries)[0].day),
    )
