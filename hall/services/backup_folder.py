"""Telling the chosen backup folder from the empty one that an unplugged disk leaves behind."""

from pathlib import Path

from hall.backups import disks
from hall.backups.folder import files_in
from hall.errors import Refusal
from hall.runner import command, note
from hall.selectors.backups import folder_choices


def leave_marker(place: Path, mark: str) -> None:
    _marker(place, mark).write_text(
        "Bingo Hall keeps its backups here. Without this file, it takes the disk to be unplugged.\n"
    )


def require_plugged_in(place: Path, mark: str) -> None:
    """Refuse unless the folder has this hall's marker. It may hang, as a lost share does."""
    try:
        if _marker(place, mark).exists():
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


def _marker(place: Path, mark: str) -> Path:
    return place / f"bingohall-{mark}.txt"


@command("backup.planned")
def _record_marker(*, actor: None, place: Path) -> None:
    """A folder that was chosen before there were markers is known, once, by its backups."""
    note(folder=str(place), marked=True)
