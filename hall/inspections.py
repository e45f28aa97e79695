from collections.abc import Iterator

from hall import triggers
from hall.inspection import inspection
from hall.models import AuditEntry
from hall.selectors.hall import audit_head


@inspection
def audit_chain_is_whole() -> Iterator[str]:
    head = audit_head()
    number, previous = 0, ""
    for entry in AuditEntry.objects.order_by("number").iterator():
        if entry.number != number + 1:
            yield f"Audit entry {number + 1} is missing."
        elif entry.hash != entry.hash_after(previous):
            yield f"Audit entry {entry.number} ({entry.action}) has been altered."
        number, previous = entry.number, entry.hash
    if (number, previous) != (head.number, head.hash):
        yield f"The audit trail should end at entry {head.number}, but entry {number} ends it."


@inspection
def history_is_guarded() -> Iterator[str]:
    for name in triggers.missing():
        yield f"The database trigger {name} is missing. `bingohall migrate` puts it back."
