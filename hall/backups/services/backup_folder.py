"""These services tell the chosen folder from an unplugged disk's, and clear out old copies."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from core.commands import command, note
from core.errors import Refusal
from hall.backups import disks
from hall.backups.folder import files_in, marker
from hall.backups.running_copy import changes, log
from hall.backups.selectors.backups import folder_choices, folders_ever_used


def leave_marker(place: Path, mark: str) -> None:
    marker(place, mark).write_text(
        "Bingo Hall keeps its backups here. Without this file, it takes the disk to be unplugged.\n"
    )


def require_plugged_in(place: Path, mark: str) -> None:
    """Refuse unless the folder has this hall's marker."""
    try:
        if disks.without_hanging(Path.exists, marker(place, mark)):
            return
        # Another disk that is put in its place is as good, since some halls take turns with two.
        if disks.is_on_a_second_disk(place):
            leave_marker(place, mark)
            return
        if not any(choice.get("marked") for choice in folder_choices()) and files_in(place, mark):
            leave_marker(place, mark)
            _record_marker(actor=None, place=place)
            return
    except OSError:
        pass
    raise Refusal(
        "backup_failed",
        f"The disk for {place} is unplugged, or cannot be reached. "
        "Check that the folder is there, or choose another.",
    )


def clear_out_old_copies(mark: str, before: datetime) -> None:
    """Remove old running copies, which a restore, a torn write or a new folder leaves behind."""
    progress = changes.progress()
    if progress and progress.base:
        for place in folders_ever_used():
            with suppress(OSError):
                disks.without_hanging(log.remove_old_copies, place, mark, progress.name, before)


@command("backup.planned")
def _record_marker(*, actor: None, place: Path) -> None:
    """Record the marking of a folder that was chosen before there were markers.

    Such a folder is recognised by its backups, but only this once.
    """
    note(folder=str(place), marked=True)
