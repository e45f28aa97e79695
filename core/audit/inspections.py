"""These checks of the audit chain and its triggers are run by `bingohall audit`."""

from collections.abc import Iterator
from functools import cache

from core import hooks
from core.audit.models import AuditEntry, AuditHead
from core.database import triggers
from core.inspection import inspection


def chain_faults(first: int = 1, last: int | None = None) -> Iterator[str]:
    """Yield a sentence for each missing or altered entry, up to `last` or else the chain's head."""
    head = AuditHead.objects.first() or AuditHead()
    entries = AuditEntry.objects.order_by("number")
    before = entries.filter(number__lt=first).values_list("number", "hash").last()
    number, previous = before or (0, "")
    vouched = cache(hooks.withheld_entries)  # Nearly every hall never needs it.
    if last:
        entries = entries.filter(number__lte=last)
    for entry in entries.filter(number__gte=first).iterator():
        if entry.number != number + 1:
            yield f"Audit entry {number + 1} is missing."
        elif (found := entry.hash_after(previous)) != entry.hash and found != vouched().get(
            entry.number
        ):
            yield f"Audit entry {entry.number} ({entry.action}) has been altered."
        number, previous = entry.number, entry.hash
    if not last and (number, previous) != (head.number, head.hash):
        yield f"The audit trail should end at entry {head.number}, but entry {number} ends it."


@inspection
def audit_chain_is_whole() -> Iterator[str]:
    return chain_faults()


@inspection
def history_is_guarded() -> Iterator[str]:
    for name in triggers.missing():
        yield f"The database trigger {name} is missing. `bingohall migrate` puts it back."
