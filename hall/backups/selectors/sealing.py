"""These selectors read the audit trail for the recovery key, and restores made without it."""

from datetime import datetime

from core.audit.models import AuditEntry
from hall.backups.recovery_key import stored_key
from hall.details.selectors.hall import is_practice


def key_printed_at() -> datetime | None:
    """Return when a manager last had today's key in hand: printed, or typed in for a restore."""
    key = stored_key()
    if key is None:
        return None
    entries = AuditEntry.objects.filter(action__in=["backup.key_printed", "backup.restored"])
    found = entries.order_by().values_list("at", "facts")
    return max((at for at, facts in found if facts.get("key_number") == key.number), default=None)


def withheld_entries() -> dict[int, str]:
    """Return the entries whose text was lost, each with the hash of what the restore was given."""
    restores = AuditEntry.objects.filter(action="backup.restored").order_by("number")
    return {
        int(number): found
        for facts in restores.values_list("facts", flat=True)
        for number, found in facts.get("withheld_entries", {}).items()
    }


def key_needs_printing() -> bool:
    return not is_practice() and key_printed_at() is None
