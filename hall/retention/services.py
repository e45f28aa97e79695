"""This command erases old typed text. It is the only thing that ever changes a row of history."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from core.audit.models import AuditEntry
from core.commands import command, note
from core.database import triggers
from core.database.erasing import leave_no_trace
from hall.backups.selectors.sealing import withheld_entries
from hall.retention.selectors import TypedColumn


@command("text.erased")
def erase_text(
    *, actor: None = None, column: TypedColumn, keys: Sequence[Any], before: datetime
) -> int:
    """Erase the column in those of the rows that are still due, and return how many they were."""
    rows = list(column.rows_before(before).filter(pk__in=keys))
    if column.model is AuditEntry:
        _vouch_for(rows, column)
    table = column.model._meta.db_table
    with triggers.allowing_updates(table):
        for row in rows:
            erased = column.erased(getattr(row, column.name))
            column.model._base_manager.filter(pk=row.pk).update(**{column.name: erased})
    leave_no_trace()
    note(count=len(rows), key=f"{table}.{column.name}", until=before)
    return len(rows)


def _vouch_for(entries: Sequence[AuditEntry], column: TypedColumn) -> None:
    """Note what each entry will hash to without its text, so that the chain can still be checked.

    An entry that had been altered gets no such note, and so is still found.
    """
    earlier = AuditEntry.objects.filter(number__in=[entry.number - 1 for entry in entries])
    hashes, left = dict(earlier.values_list("number", "hash")), {}
    vouched = cache(withheld_entries)
    for entry in entries:
        previous = hashes.get(entry.number - 1, "")
        found = entry.hash_after(previous)
        if found == entry.hash or found == vouched().get(entry.number):
            entry.facts = column.erased(entry.facts)
            left[entry.number] = entry.hash_after(previous)
    note(withheld_entries=left)
