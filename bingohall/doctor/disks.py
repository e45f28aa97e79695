"""These checks look at the hall's own disk, its second disk and its backups."""

import os
import shutil
from pathlib import Path
from zipfile import is_zipfile

from django.conf import settings
from django.db import connection

from bingohall.doctor.findings import Finding
from bingohall.doctor.rules import room
from core.database.own_disk import require_own_disk
from core.errors import BadInstallation
from hall.backups.disks import is_on_a_second_disk, on_the_halls_disk, without_hanging
from hall.backups.folder import marker
from hall.backups.selectors.backups import (
    backup_plan,
    backup_standing,
    hall_mark,
    last_backup_entry,
)
from hall.backups.selectors.protection import protection
from hall.dating.selectors import in_words

CHOOSE_A_DISK = "Plug in a USB disk, and choose it under Hall › Backups."
BACK_UP = "Press Back up now under Hall › Backups."


def own_disk() -> Finding:
    folder: Path = settings.DATA_DIR
    # A new hall's folder is not there yet, but its disk is.
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        mend = "Run this as the user that runs the hall, or give that user the folder."
        return Finding("Disk", "bad", f"This user cannot write to {folder}.", mend)
    try:
        if connection.vendor == "sqlite" and not settings.PRACTICE:
            require_own_disk(folder)
    except BadInstallation as refusal:
        return Finding("Disk", "bad", refusal.cause, refusal.mend)
    return room("Disk", folder, shutil.disk_usage(nearest).free)


def second_disk(*, running: bool) -> Finding:
    copy, folder = protection(), Path(backup_plan().folder)
    if copy.state == "practice":
        return Finding("Second disk", "good", copy.detail)
    if copy.state == "no_disk":
        return Finding("Second disk", "bad", copy.detail, CHOOSE_A_DISK)
    try:
        found = without_hanging(_look_at, folder, hall_mark())
    except OSError:
        mend = "Plug it in and mount it, or choose another under Hall › Backups."
        return Finding("Second disk", "bad", f"The disk for {folder} cannot be reached.", mend)
    if found.state == "bad":
        return found
    if not copy.lacking:
        return Finding("Second disk", found.state, f"{copy.detail} {found.detail}", found.mend)
    if not running:
        detail = f"The copy in {folder} was not up to date when the server stopped."
        return Finding("Second disk", "warn", detail, "Start the server, and it catches up.")
    if copy.state == "starting":
        return Finding("Second disk", "warn", copy.detail, "Check again in a few minutes.")
    mend = "Check the disk and its cable, or choose another under Hall › Backups."
    return Finding("Second disk", "bad", copy.detail, mend)


def _look_at(folder: Path, mark: str) -> Finding:
    if not marker(folder, mark).exists() and not is_on_a_second_disk(folder):
        raise FileNotFoundError(folder)
    if not os.access(folder, os.W_OK):
        mend = "Let the user that runs the hall write to it, and check that it is not read-only."
        return Finding("Second disk", "bad", f"{folder} cannot be written.", mend)
    if on_the_halls_disk(folder):
        detail = f"{folder} is on the same disk as the hall, and would be lost with it."
        return Finding("Second disk", "bad", detail, CHOOSE_A_DISK)
    return room("Second disk", folder, shutil.disk_usage(folder).free)


def backups(*, running: bool) -> Finding:
    standing, last = backup_standing(), last_backup_entry()
    if standing.problem:
        mend = "Mend that, and press Try again under Hall › Background jobs."
        return Finding("Backups", "bad", f"The last try failed. {standing.problem}", mend)
    if last is None:
        return Finding("Backups", "warn", "None has been made yet.", BACK_UP)
    detail, file = f"The last was made on {in_words(last.at)}.", Path(last.facts["path"])
    if not _is_there(file):
        # One that a manager made may have been carried away on purpose.
        carried_off = last.facts["reason"] == "manual"
        detail = f"The last one, {file}, is missing or cut short."
        return Finding("Backups", "warn" if carried_off else "bad", detail, BACK_UP)
    if standing.overdue and running and not standing.waiting:
        mend = f"{BACK_UP} Look for a late job under Hall › Background jobs."
        return Finding("Backups", "bad", f"{detail} The nightly one is overdue.", mend)
    if standing.overdue:
        return Finding("Backups", "warn", detail, "Leave the server running, and it makes one.")
    return Finding("Backups", "good", detail)


def _is_there(backup: Path) -> bool:
    try:
        return without_hanging(is_zipfile, backup)
    except OSError:
        return False
