from datetime import datetime, timedelta
from pathlib import Path

from django.db.models import QuerySet

from hall import clock
from hall.backups.folder import BackupFile, files_in, mark_of, own_folder
from hall.errors import NotFound
from hall.models import AuditEntry, BackupPlan, JobRun
from hall.shapes.backups import BackupStanding

OVERDUE_AFTER = timedelta(hours=36)


def backup_plan() -> BackupPlan:
    return BackupPlan.objects.first() or BackupPlan()


def backup_folder() -> Path:
    chosen = backup_plan().folder
    return Path(chosen) if chosen else own_folder()


def hall_mark() -> str:
    return mark_of(AuditEntry.objects.filter(number=1).values_list("hash", flat=True).first() or "")


def backup_files() -> list[BackupFile]:
    """Newest first."""
    mark = hall_mark()
    files = [file for place in {backup_folder(), own_folder()} for file in files_in(place, mark)]
    return sorted(files, key=lambda file: file.made_at, reverse=True)


def backup_file(name: str) -> BackupFile:
    for file in backup_files():
        if file.name == name:
            return file
    raise NotFound("not_found", "There is no such backup. It may have been cleared out.")


def last_backup_entry() -> AuditEntry | None:
    return AuditEntry.objects.filter(action="backup.made").order_by("number").last()


def last_backup() -> datetime | None:
    """When the last good backup was made."""
    entry = last_backup_entry()
    return entry.at if entry else None


def unfinished_backups() -> QuerySet[JobRun]:
    return JobRun.objects.filter(job__in=["back_up", "back_up_nightly"], finished_at=None)


def backup_standing() -> BackupStanding:
    """It reads no disk, so a live screen can show it."""
    last, runs = last_backup(), list(unfinished_backups().order_by("id"))
    failed = [r for r in runs if r.outcome and r.tried_at and not (last and last > r.tried_at)]
    return BackupStanding(
        last_made_at=last,
        overdue=last is None or clock.now() - last > OVERDUE_AFTER,
        waiting=any(run.running or not run.attempts for run in runs),
        problem=failed[-1].outcome if failed else "",
    )
