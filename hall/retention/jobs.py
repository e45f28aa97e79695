"""This nightly job erases typed text once the hall need not keep personal details."""

from core.jobs.registry import NONE_DUE, nightly
from hall.retention.selectors import kept_from, typed_columns
from hall.retention.services import erase_text

# A missed night runs at the next start, so a ball may be waiting for the lock.
ROWS_AT_ONCE = 50


@nightly("Erase old reasons and remarks", erases=True)
def erase_old_text() -> str:
    before, count = kept_from(), 0
    for column in typed_columns():
        due = column.keys_due(before)
        for start in range(0, len(due), ROWS_AT_ONCE):
            count += erase_text(
                column=column, keys=due[start : start + ROWS_AT_ONCE], before=before
            )
    return (
        f"Erased old typed text from {count:,} record{'s' * (count != 1)}." if count else NONE_DUE
    )
