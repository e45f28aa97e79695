"""This module gives out the numbers that the hall prints, and skips some after a restore.

Whatever was printed after a backup was made is still in somebody's hand, so a restore skips more
numbers than the hall could have used since. The restore's audit entry is the record of the gap.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.db.models import Max, QuerySet
from django.utils import timezone

from core.audit.models import AuditEntry
from core.errors import NotFound
from core.prepared import prepared

# This is added to the time that has passed, in case two PCs' clocks differ a little.
MARGIN = timedelta(minutes=2)
UNKNOWN_AGE = timedelta(days=365)


@dataclass(frozen=True)
class Series:
    """A series is one kind of printed number. `most_a_second` is far more than any hall uses."""

    key: str
    name: str
    model: str
    most_a_second: int
    field: str = "number"


RECEIPTS = Series("receipts", "Receipt", "sales.Sale", 20)
PRIZE_SLIPS = Series("prize_slips", "Prize slip", "verification.Prize", 2)
REFUND_SLIPS = Series("refund_slips", "Refund", "refunds.Refund", 2)
VOUCHERS = Series("vouchers", "Voucher", "accounting.Voucher", 1, field="id")
RAFFLE_TICKETS = Series("raffle_tickets", "Raffle ticket", "tickets.RaffleSale", 100)
PRINTED = (RECEIPTS, PRIZE_SLIPS, REFUND_SLIPS, RAFFLE_TICKETS, VOUCHERS)


@prepared
def _restores() -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(action="backup.restored")


def restores() -> list[AuditEntry]:
    """Return the restores that skipped numbers, oldest first."""
    skipping = [entry for entry in _restores() if "skipped" in entry.facts]
    return sorted(skipping, key=lambda entry: entry.number)


def gaps(series: Series) -> list[range]:
    skipped = [entry.facts["skipped"].get(series.key) for entry in restores()]
    return [range(gap["first"], gap["last"] + 1) for gap in skipped if gap]


def predates_a_restore(series: Series, number: int) -> bool:
    return any(number < gap.start for gap in gaps(series))


def number_after(series: Series, last_used: int) -> int:
    return max([last_used + 1, *(gap.stop for gap in gaps(series))])


def next_number(series: Series) -> int:
    used = apps.get_model(series.model).objects.aggregate(last=Max(series.field, default=0))
    return number_after(series, used["last"])


def count_to_skip(series: Series, age: timedelta) -> int:
    """Return how many numbers to skip after restoring a backup of this age.

    The count grows evenly with age, so a second restore also skips what the first one used.
    """
    if age < -MARGIN / 2:  # One of the clocks is wrong.
        age = UNKNOWN_AGE + age % UNKNOWN_AGE
    return int((age + MARGIN).total_seconds()) * series.most_a_second


def facts_of_gaps(made_at: datetime, now: datetime) -> dict[str, Any]:
    """Return what a restore's audit entry must hold for the numbers to be skipped."""
    # The hall distrusts a PC's clock that is far from its records, but here the longer age is safe.
    on_the_pc = timezone.now()
    age = (on_the_pc if on_the_pc < made_at - MARGIN / 2 else max(on_the_pc, now)) - made_at
    skipped = {}
    for series in PRINTED:
        first = next_number(series)
        last = first + count_to_skip(series, age) - 1
        skipped[series.key] = {"first": first, "last": last}
    # The bank numbers the cheques, so the hall can only note where its register stopped.
    cheques = apps.get_model("verification.Cheque").objects.count()
    return {"skipped": skipped, "cheques_in_register": cheques}


def gap_sentences(entry: AuditEntry) -> list[str]:
    skipped = entry.facts["skipped"]
    return [
        f"{series.name} numbers {gap['first']} to {gap['last']} are skipped."
        for series in PRINTED
        if (gap := skipped.get(series.key))
    ]


def why_skipped(series: Series, number: int) -> str:
    """Explain a number that is unknown because of a restore. For any other, return ""."""
    if not any(number in gap for gap in gaps(series)):
        return ""
    return (
        f"{series.name} {number} is not on record. The hall was restored from a backup, and "
        "anything printed after that backup was lost. Keep the paper, and call a manager."
    )


def refuse_if_skipped(series: Series, number: int) -> None:
    if why := why_skipped(series, number):
        raise NotFound("not_found", why)
