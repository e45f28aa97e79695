"""This module names the backups in a folder, and says which of them are worth keeping."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

REASONS = {
    "close": "At a session's close",
    "nightly": "Nightly",
    "manual": "By a manager",
    "upgrade": "Before an upgrade",
}
AUTOMATIC = ("close", "nightly")
NEWEST_KEPT = 10

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"bingohall-(\w+)-(\d{{4}}-\d\d-\d\d-\d{{6}})Z-({'|'.join(REASONS)})\.zip")


@dataclass(frozen=True)
class BackupFile:
    path: Path
    made_at: datetime
    reason: str
    size_bytes: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def why(self) -> str:
        return REASONS[self.reason]


def own_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def mark_of(first_audit_hash: str) -> str:
    """Return the mark by which a hall's backups are named.

    It tells halls apart, so that two can share a folder, and it survives a restore.
    """
    return first_audit_hash[:6] or "new"


def marker(folder: Path, mark: str) -> Path:
    """Return the file that tells the hall's chosen folder from an unplugged disk's mount point."""
    return folder / f"bingohall-{mark}.txt"


def file_name(mark: str, made_at: datetime, reason: str) -> str:
    return f"bingohall-{mark}-{made_at.astimezone(UTC):{_TIME}}Z-{reason}.zip"


def files_in(folder: Path, mark: str) -> list[BackupFile]:
    """List a hall's backups in a folder. One that cannot be read, as when unplugged, has none."""
    try:
        return [
            BackupFile(path, _made_at(name[2]), name[3], path.stat().st_size)
            for path in folder.iterdir()
            if (name := _NAME.fullmatch(path.name)) and name[1] == mark
        ]
    except OSError:
        return []


def expired(
    files: Iterable[BackupFile], now: datetime, *, keep_days: int, keep_months: int
) -> list[BackupFile]:
    """List the automatic backups older than `keep_days`, which may be deleted.

    The newest few, and the last of each recent month, are left out.
    """
    automatic = sorted((f for f in files if f.reason in AUTOMATIC), key=lambda f: f.made_at)
    last_of_month = {_month(file.made_at): file for file in automatic}
    kept = [file for month, file in last_of_month.items() if _month(now) - month <= keep_months]
    oldest = now - timedelta(days=keep_days)
    # Those dated in a mistaken future do not take the places of the newest.
    older = [file for file in automatic if file.made_at <= now][:-NEWEST_KEPT]
    return [file for file in older if file.made_at < oldest and file not in kept]


def _made_at(text: str) -> datetime:
    return datetime.strptime(f"{text}Z", f"{_TIME}%z")


def _month(moment: datetime) -> int:
    return moment.year * 12 + moment.month
