"""These selectors say whether the hall's records would outlive its disk.

They read no disk, so the Tonight page can show the answer.
"""

from datetime import timedelta

from core import clock
from hall.backups import numbering
from hall.backups.running_copy import changes
from hall.backups.selectors.backups import backup_plan
from hall.backups.shapes import Protection, RestoreGap
from hall.details.selectors.hall import is_practice

MOST_SECONDS_BEHIND = 10
GAP_IS_NEWS_FOR = timedelta(days=7)


def protection() -> Protection:
    folder = backup_plan().folder
    if is_practice():
        return Protection(state="practice", detail="A practice hall needs none.")
    if not folder:
        detail = "It has no second disk, so a dead disk would take its records and its backups."
        return Protection(state="no_disk", detail=detail)
    progress = changes.progress()
    if progress and progress.folder == folder and progress.problem:
        return Protection(state="unreachable", detail=progress.problem)
    if not progress or progress.folder != folder or not progress.base:
        return Protection(state="starting", detail=f"Its copy in {folder} is not ready yet.")
    if (behind := changes.seconds_behind()) > MOST_SECONDS_BEHIND:
        detail = f"Its copy in {folder} is {behind:,.0f} seconds behind. Check that disk."
        return Protection(state="behind", detail=detail)
    if progress.same_disk:
        detail = f"{folder} is on the same disk as the hall, and would be lost with it."
        return Protection(state="same_disk", detail=detail, copy_current=True)
    detail = f"The copy in {folder} is up to date."
    return Protection(state="protected", detail=detail, copy_current=True)


def restore_gaps() -> list[RestoreGap]:
    """List the gaps that restores left in the printed numbers, the newest first."""
    return [
        RestoreGap(
            restored_at=entry.at,
            made_at=entry.facts["made_at"],
            skipped=numbering.gap_sentences(entry),
        )
        for entry in reversed(numbering.restores())
    ]


def recent_gaps() -> list[RestoreGap]:
    return [gap for gap in restore_gaps()[:1] if clock.now() - gap.restored_at < GAP_IS_NEWS_FOR]
