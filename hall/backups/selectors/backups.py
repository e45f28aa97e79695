"""These selectors find the hall's backups, and say whether one is overdue or failing."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db.models import QuerySet

from core import clock
from core.audit.models import AuditEntry
from core.errors import NotFound
from core.jobs.models import JobRun
from hall.backups.disks import without_hanging
from hall.backups.folder import BackupFile, files_in, mark_of, own_folder
from hall.backups.models import BackupPlan
from hall.backups.shapes import BackupStanding

OVERDUE_AFTER = timedelta(hours=36)


def backup_plan() -> BackupPlan:
    return BackupPlan.objects.first() or BackupPlan()


def backup_folder() -> Path:
    chosen = backup_plan().folder
    return Path(chosen) if chosen else own_folder()


def folder_choices() -> list[dict[str, Any]]:
    planned = AuditEntry.objects.filter(action="backup.planned").order_by("number")
    return list(planned.values_list("facts", flat=True))


def folders_ever_used() -> set[Path]:
    chosen = {Path(choice["folder"]) for choice in folder_choices() if choice.get("folder")}
    return {backup_folder(), own_folder(), *chosen}


def hall_mark() -> str:
    return mark_of(AuditEntry.objects.filter(number=1).values_list("hash", flat=True).first() or "")


def backup_files() -> list[BackupFile]:
    """List the backups, newest first, in every folder that the hall has used and can reach."""
    mark, files = hall_mark(), {}
    for place in sorted(folders_ever_used(), key=backup_folder().__eq__):
        with suppress(OSError):
            # They are keyed by name, since two of the paths may lead to one folder.
            files.update({file.name: file for file in without_hanging(files_in, place, mark)})
    return sorted(files.values(), key=lambda file: file.made_at, reverse=True)


def backup_file(name: str) -> BackupFile:
    for file in backup_files():
        if file.name == name:
            return file
    raise NotFound("not_found", "There is no such backup. It may have been cleared out.")


def last_backup_entry() -> AuditEntry | None:
    """Return the audit entry of the last backup, or None.

    One from before a restore does not count, because it may have been lost with the old disk.
    """
    entries = AuditEntry.objects.filter(action__in=["backup.made", "backup.restored"])
    last = entries.order_by("number").last()
    return last if last and last.action == "backup.made" else None


def last_backup() -> datetime | None:
    """Return when the last good backup was made."""
    entry = last_backup_entry()
    return entry.at if entry else None


def unfinished_backups() -> QuerySet[JobRun]:
    return JobRun.objects.filter(job__in=["back_up", "back_up_nightly"], finished_at=None)


def backup_standing() -> BackupStanding:
    """Say how the backups are doing. This reads no disk, so a live screen can show it."""
    last, runs = last_backup(), list(unfinished_backups().order_by("id"))
    failed = [r for r in runs if r.outcome and r.tried_at and not (last and last > r.tried_at)]
    return BackupStanding(
        last_made_at=last,
        overdue=last is None or clock.now() - last > OVERDUE_AFTER,
        waiting=any(run.running or not run.attempts for run in runs),
        problem=failed[-1].outcome if failed else "",
    )
