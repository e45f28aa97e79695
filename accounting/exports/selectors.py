"""These selectors read the mapping, and turn a month of the ledger into journals."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date

from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.http import urlencode

from accounting.expenses.models import Voucher
from accounting.exports.export import Export
from accounting.exports.journals import Journal
from accounting.exports.models import BookMapping
from accounting.exports.plans import BookkeepingPlan
from accounting.exports.programs import PROGRAMS
from accounting.exports.shapes import BookFiles, Bookkeeping, ListedBookFile
from accounting.month_end.models import SignedMonth
from core.errors import BadInput
from core.versions import version_of
from ledger.accounts import BANK
from ledger.models import Transfer
from sessions.selectors.charities import month_of

# These get journals of their own, since a bookkeeper matches each to a receipt or the bank's line.
ON_THEIR_OWN = Q(debit=BANK) | Q(credit=BANK) | Q(ref__startswith="voucher:")


def bookkeeping_plan() -> BookkeepingPlan:
    latest = BookMapping.objects.last()
    return BookkeepingPlan.model_validate(latest.plan if latest else {})


def bookkeeping() -> Bookkeeping:
    plan = bookkeeping_plan()
    return Bookkeeping(**dict(plan), version=version_of(plan))


def _voucher_words(voucher: Voucher) -> str:
    what = "Reversal" if voucher.reverses_id else voucher.kind.capitalize()
    return f"{what} {voucher.reference}".rstrip() + f", {voucher.payee}"


def journals_of(first: date, last: date) -> list[Journal]:
    """Return a journal for each day, and one for each voucher and each movement at the bank."""
    transfers = Transfer.objects.filter(business_date__range=(first, last))
    vouchers = Voucher.objects.filter(business_date__range=(first, last))
    named = {each.ref: _voucher_words(each) for each in vouchers}
    days: defaultdict[date, Counter[str]] = defaultdict(Counter)
    sums = transfers.exclude(ON_THEIR_OWN).values_list("business_date", "debit", "credit")
    for day, debit, credit, cents in sums.annotate(Sum("amount_cents")):
        days[day].update({debit: cents, credit: -cents})
    journals = [Journal(f"BH{day:%y%m%d}", day, "Bingo hall day", days[day]) for day in days]

    events: defaultdict[tuple[date, int, str], list[Transfer]] = defaultdict(list)
    for each in transfers.filter(ON_THEIR_OWN).order_by("id"):
        events[each.business_date, each.entry_number, each.ref].append(each)
    so_far: Counter[date] = Counter()
    for (day, _, ref), moves in events.items():
        so_far[day] += 1
        debits: Counter[str] = Counter()
        for move in moves:
            debits.update({move.debit: move.amount_cents, move.credit: -move.amount_cents})
        words = named.get(ref) or moves[0].kind.replace("_", " ").capitalize()
        journals.append(Journal(f"BH{day:%y%m%d}-{so_far[day]:02}", day, words, debits))
    return sorted(journals, key=lambda journal: journal.day)


def _plans_since(entry_number: int) -> list[BookkeepingPlan]:
    """Return the mapping that held at this audit entry, and then each later one."""
    held = BookMapping.objects.filter(entry_number__lt=entry_number).last()
    rows = BookMapping.objects.filter(id__gte=held.id if held else 0)
    return [BookkeepingPlan.model_validate(row.plan) for row in rows]


def export_of(day: date, program: str | None = None, *, remap: bool = False) -> Export:
    """Gather the export of this day's month.

    A signed month keeps the accounts that it was signed with or, if those were not enough for this
    program, the first that were. So once its file can be made, it never changes.
    """
    first, last = month_of(day)
    plan = bookkeeping_plan()
    if not (key := program or plan.program):
        raise BadInput.at("program", "Choose the bookkeeper's program.")
    signed = SignedMonth.objects.filter(month=first).values_list("entry_number", flat=True).first()
    export = Export(first, PROGRAMS[key], plan, journals_of(first, last), signed is not None)
    if signed is None:
        return export
    if remap:
        return replace(export, remapped=True)
    earlier = (replace(export, plan=each) for each in _plans_since(signed))
    return next((each for each in earlier if not each.unmapped), export)


def listing_of(export: Export) -> BookFiles:
    asked = {"month": str(export.month), "program": export.program.key}
    asked |= {"remap": "true"} if export.remapped else {}
    address = f"{reverse('api:download_book_file')}?{urlencode(asked)}"
    return BookFiles(
        month=export.month,
        program=export.program.key,
        signed=export.signed,
        journals=len(export.journals),
        debits_cents=export.debits_cents,
        unmapped=export.unmapped,
        problem=export.problem,
        files=[
            ListedBookFile(name=file.name, url=f"{address}&part={part}", lines=file.lines)
            for part, file in enumerate([] if export.unmapped else export.files(), 1)
        ],
    )
