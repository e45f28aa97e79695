"""These services make and restore backups.

The slow work is done outside the write lock, and only the record of it is a command.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from filelock import FileLock

from core import clock
from core.commands import command, current, note
from core.errors import BadInput, NotAllowed, Refusal
from core.inspection import find_faults
from core.jobs.running import queue
from core.versions import require_unchanged
from hall.backups import archive, folder, loading, numbering, writing
from hall.backups.disks import without_hanging
from hall.backups.models import BackupPlan
from hall.backups.recovery_key import RecoveryKey
from hall.backups.running_copy import reading
from hall.backups.selectors.backups import (
    backup_files,
    backup_folder,
    backup_plan,
    hall_mark,
    last_backup_entry,
    unfinished_backups,
)
from hall.backups.services import unsealing
from hall.backups.services.backup_folder import (
    clear_out_old_copies,
    leave_marker,
    require_plugged_in,
)
from hall.backups.shapes import BackupChoices, Restored
from hall.details.selectors.hall import audit_head, hall_if_set_up, is_practice
from hall.staff.models import Staff

# Up to this many audit entries, a backup is over before a child process could start.
SMALL_HALL = 2_000


def queue_closing_backup() -> None:
    """Queue a backup. Call this inside the command that closes a session."""
    queue("back_up", reason="close", entry=current().number)


@command("backup.requested")
def request_backup(*, actor: Staff) -> None:
    if not unfinished_backups().filter(attempts=0, arguments__reason="manual").exists():
        queue("back_up", reason="manual")


def back_up_to(path: Path) -> archive.Manifest:
    up_to = audit_head().number
    manifest = writing.write_backup(path)
    _record(actor=None, path=path, reason="manual", up_to=up_to)
    return manifest


def back_up_as_planned(reason: str, entry: int | None = None) -> str:
    """Write a backup into the hall's folder, and only then clear out old ones.

    `entry` is the audit entry that the backup must include. Closes that have piled up therefore
    share one backup.
    """
    place, mark, up_to = backup_folder(), hall_mark(), audit_head().number
    last = last_backup_entry()
    if entry and last and last.facts["up_to"] >= entry and Path(last.facts["path"]).parent == place:
        return "The last backup already has this."
    if backup_plan().folder:
        require_plugged_in(place, mark)
    path = place / folder.file_name(mark, clock.now(), reason)
    if up_to <= SMALL_HALL:
        writing.write_backup(path)
    else:
        writing.write_backup_in_subprocess(path)
    _record(actor=None, path=path, reason=reason, up_to=up_to)
    _clear_out(place, mark)
    return f"Saved and checked {path.name}."


def _clear_out(place: Path, mark: str) -> None:
    # Under a wrong date, every backup might look old enough to delete.
    if clock.doubt():
        return
    plan, now = backup_plan(), clock.sure_now()
    files = backup_files()  # Those in a folder that is no longer used are cleared out too.
    for file in folder.expired(files, now, keep_days=plan.keep_days, keep_months=plan.keep_months):
        with suppress(OSError):  # A former folder may have become read-only.
            file.path.unlink(missing_ok=True)
    clear_out_old_copies(mark, now - timedelta(days=plan.keep_days))
    for cut_off in place.glob(f"bingohall-{mark}-*.partial"):
        if cut_off.stat().st_mtime < (now - timedelta(days=1)).timestamp():
            cut_off.unlink(missing_ok=True)


@command("backup.made")
def _record(*, actor: None, path: Path, reason: str, up_to: int) -> None:
    note(path=str(path), reason=reason, up_to=up_to)


def plan_backups(*, actor: Staff, choices: BackupChoices) -> BackupPlan:
    # A folder that stays is not marked again, since its disk may be unplugged just now.
    marked = bool(choices.folder) and Path(choices.folder) != Path(backup_plan().folder)
    if marked:
        _try_folder(Path(choices.folder))
    return _store_plan(actor=actor, choices=choices, marked=marked)


def _try_folder(place: Path) -> None:
    if is_practice():  # Anybody on the network can be its manager.
        message = "A practice hall keeps its backups in its own data folder."
        raise NotAllowed("not_allowed", message, fields={"folder": message})
    if not place.is_absolute():
        raise BadInput.at("folder", "Give the folder's whole path, such as E:\\ or /media/usb.")
    if "\0" in str(place):
        raise BadInput.at("folder", "That is not the name of a folder.")
    try:
        without_hanging(_take_folder, place, hall_mark())
    except OSError as error:
        raise BadInput.at(
            "folder", f"The server cannot write there ({error.strerror}). Make the folder first."
        ) from error


def _take_folder(place: Path, mark: str) -> None:
    static = [each[1] if isinstance(each, tuple) else each for each in settings.STATICFILES_DIRS]
    if any(place.resolve().is_relative_to(Path(str(each)).resolve()) for each in static):
        raise BadInput.at("folder", "Anybody can read that folder's files. Choose another.")
    leave_marker(place, mark)


@command("backup.planned")
def _store_plan(*, actor: Staff, choices: BackupChoices, marked: bool) -> BackupPlan:
    require_unchanged(choices.version, backup_plan().version, "the backup settings")
    chosen = choices.model_dump(exclude={"version"})
    plan, _ = BackupPlan.objects.update_or_create(id=1, defaults=chosen)
    unfinished_backups().filter(running=False).update(due_at=clock.now())  # It may work now.
    note(**chosen, marked=marked)
    return plan


def restore(file: Path | IO[bytes], typed_key: str = "") -> Restored:
    """Restore a file, or a folder's newest state. Faults in its books are only reported."""
    key = RecoveryKey.typed(typed_key) if typed_key.strip() else None
    source: list[str] = []
    with FileLock(settings.DATA_DIR / "restore.lock"):
        loading.require_empty_hall()
        with reading.opened(file, source) as backup:
            _restore_under_way().touch()
            try:
                withheld = loading.load(backup, key)
            except Refusal:
                _restore_under_way().unlink()
                raise
    lost = bool(backup.manifest.key_number) and key is None
    _record_restore(
        actor=None, made_at=backup.manifest.made_at, key=key, withheld=withheld if lost else None
    )
    erased = unsealing.erase_what_is_due(backup.manifest.made_at)
    _restore_under_way().unlink()
    return Restored(
        made_at=backup.manifest.made_at,
        rows=backup.manifest.rows,
        faults=find_faults(),
        missing=unsealing.what_is_missing(backup.manifest) if lost else [],
        erased=erased,
        source=source,
        skipped=numbering.gap_sentences(numbering.restores()[-1]),
    )


def _restore_under_way() -> Path:
    """Return the file that exists until the last of a restore's transactions has committed."""
    return Path(settings.DATA_DIR, "restore-under-way")


def require_no_broken_restore() -> None:
    """Refuse a hall whose rows were loaded, but whose printed numbers were never skipped."""
    if not _restore_under_way().exists():
        return
    if hall_if_set_up():
        raise Refusal(
            "restore_cut_short",
            "A restore into this hall was cut short, so it could use a receipt's number twice. "
            "Restore again, into a new data folder or a new database.",
        )
    _restore_under_way().unlink()


@command("backup.restored", urgent=True)
def _record_restore(
    *, actor: None, made_at: datetime, key: RecoveryKey | None, withheld: list[int] | None
) -> None:
    if key:
        note(key_number=key.number)
    if withheld is not None:
        unsealing.settle_without_key(withheld)
    # The job that made the backup is in it, as if it were still running.
    unfinished_backups().filter(running=True).update(running=False, finished_at=made_at)
    note(made_at=made_at, **numbering.facts_of_gaps(made_at, clock.now()))
