"""This module keeps the running copy up to date, on a thread of its own.

A slow disk therefore delays nobody.
"""

import logging
import secrets
import shutil
import threading
from concurrent.futures import Future
from datetime import timedelta
from pathlib import Path
from time import monotonic

from django.db import connection

from core import clock
from core.audit.models import AuditEntry
from core.database.only_server import has_the_duty
from core.database.reading import consistent_read
from core.errors import Refusal
from hall.backups import disks, writing
from hall.backups.recovery_key import RecoveryKey, hall_key
from hall.backups.running_copy import changes, log
from hall.backups.running_copy.changes import Progress
from hall.backups.sealing import sealed_lines
from hall.backups.selectors.backups import backup_plan, hall_mark
from hall.backups.services.backup_folder import require_plugged_in
from hall.backups.services.backups import SMALL_HALL
from hall.details.selectors.hall import audit_head

logger = logging.getLogger(__name__)

COPY_SECONDS = 1
NEW_BASE_AFTER = timedelta(days=7)
NEW_BASE_AT_BYTES = 32 * 2**20
RETRY_BASE_SECONDS = 30
# After this long without the disk, changes are no longer noted, and the copy starts again.
GIVE_UP_SECONDS = 3600
KEYS_AT_ONCE = 500
COPIER_LOCK = 0xB1461


class Copier:
    def __init__(self) -> None:
        self._base: Future[Path] | None = None
        self._retry_base_at = 0.0

    def keep_copy(self) -> None:
        """Add what has changed to the copy, or record why that could not be done."""
        if not has_the_duty(COPIER_LOCK):
            return
        folder = backup_plan().folder
        if not folder:
            changes.stop_noting()
            return
        saved = changes.progress()
        progress = saved if saved and saved.folder == folder else Progress(folder=folder)
        try:
            require_plugged_in(Path(folder), hall_mark())
            self._carry_on(progress)
        except Refusal as refusal:
            _record_problem(folder, refusal.message)
        except OSError as error:
            _record_problem(
                folder,
                f"Its copy cannot be written to {folder} ({error.strerror}). "
                "Check that the disk is plugged in, and has room.",
            )

    def _carry_on(self, progress: Progress) -> None:
        key = hall_key()
        if progress.key_number != key.number or not _log_is_ours(progress):
            progress = _start_copy(progress, key)
        # A base may be used only with a segment that was read after it, so this is asked first.
        finished = self._base if self._base and self._base.done() else None
        _add_segment(progress, key)
        if finished:
            self._base = None
            self._take_base(progress, finished)
        if progress.base == progress.log and _wants_new_base(progress):
            _start_next_log(progress)
        if progress.base < progress.log and not self._base and monotonic() >= self._retry_base_at:
            self._base = _write_base(_unfinished_base(progress))
        if progress.problem and progress.base:
            progress.problem = ""
            progress.same_disk = disks.on_the_halls_disk(Path(progress.folder))
            changes.save(progress)

    def _take_base(self, progress: Progress, finished: Future[Path]) -> None:
        try:
            path = finished.result()
        except Refusal as refusal:
            self._retry_base_at = monotonic() + RETRY_BASE_SECONDS
            if not progress.base:
                raise
            logger.warning("The running copy keeps its old base. %s", refusal.message)
            return
        if path != _unfinished_base(progress):  # It was for a copy that has been given up.
            return
        copy = progress.path
        base = path.replace(log.base_path(copy, progress.log))
        disks.sync_folder(copy)
        progress.base, progress.base_made_at = progress.log, clock.now()
        changes.save(progress)
        for file in set(copy.iterdir()) - {base, log.log_path(copy, progress.log)}:
            file.unlink(missing_ok=True)


def _log_is_ours(progress: Progress) -> bool:
    has_base = not progress.base or log.base_path(progress.path, progress.base).exists()
    return has_base and log.has_size(log.log_path(progress.path, progress.log), progress.size)


def _start_copy(old: Progress, key: RecoveryKey) -> Progress:
    """Start a copy in a new folder, since another hall may be adding to the old one."""
    if old.name and not old.base:
        shutil.rmtree(old.path, ignore_errors=True)
    progress = Progress(
        folder=old.folder,
        same_disk=disks.on_the_halls_disk(Path(old.folder)),
        name=log.copy_name(hall_mark(), secrets.token_hex(4)),
        key_number=key.number,
        log=1,
    )
    changes.start_noting()
    progress.last_keys = changes.last_keys()
    progress.path.mkdir(mode=0o700)
    log.log_path(progress.path, 1).touch()
    disks.sync_folder(progress.path.parent)
    changes.save(progress)
    return progress


def _add_segment(progress: Progress, key: RecoveryKey, *, even_if_empty: bool = False) -> None:
    # The rows are read first and written afterwards, so a disk that hangs holds no transaction.
    with consistent_read():
        notes, keys = changes.noted()
        last_keys = changes.last_keys()
        if not (notes or last_keys != progress.last_keys or even_if_empty):
            return
        lines = {table: _noted_lines(key, table, sorted(each)) for table, each in keys.items()}
        for table, copied in progress.last_keys.items():
            if last_keys[table] > copied:
                lines.setdefault(table, {}).update(_lines(key, table, pk__gt=copied))
        segment = log.Segment(
            made_at=clock.now(),
            audit_entries=last_keys[AuditEntry._meta.db_table],
            key_columns={table: changes.key_column(table) for table in lines},
            lines=lines,
        )
    progress.size = log.append(log.log_path(progress.path, progress.log), progress.size, segment)
    progress.last_keys = last_keys
    changes.save(progress, notes)


def _noted_lines(key: RecoveryKey, table: str, keys: list[str]) -> dict[str, str | None]:
    lines: dict[str, str | None] = dict.fromkeys(keys)
    for start in range(0, len(keys), KEYS_AT_ONCE):
        lines.update(_lines(key, table, pk__in=keys[start : start + KEYS_AT_ONCE]))
    return lines


def _lines(key: RecoveryKey, table: str, **lookup: object) -> dict[str, str]:
    rows = changes.hall_tables()[table]._base_manager.filter(**lookup).order_by()
    return {str(row_key): line for row_key, line in sealed_lines(key, rows)}


def _wants_new_base(progress: Progress) -> bool:
    made_at = progress.base_made_at
    is_old = made_at is None or abs(clock.now() - made_at) > NEW_BASE_AFTER
    return is_old or progress.size > NEW_BASE_AT_BYTES


def _start_next_log(progress: Progress) -> None:
    # The empty segment stops a twin of this hall from adding to the old log.
    _add_segment(progress, hall_key(), even_if_empty=True)
    progress.log, progress.size = progress.log + 1, 0
    log.log_path(progress.path, progress.log).touch()
    disks.sync_folder(progress.path)
    changes.save(progress)


def _unfinished_base(progress: Progress) -> Path:
    return log.base_path(progress.path, progress.log).with_suffix(".new")


def _write_base(path: Path) -> Future[Path]:
    """Write a base backup in another thread, so that segments go on being added meanwhile."""
    written: Future[Path] = Future()
    small = audit_head().number <= SMALL_HALL

    def write() -> None:
        try:
            (writing.write_backup if small else writing.write_backup_in_subprocess)(path)
            written.set_result(path)
        except Exception as error:
            written.set_exception(error)
        finally:
            connection.close()

    threading.Thread(target=write, name="base", daemon=True).start()
    return written


def _record_problem(folder: str, problem: str) -> None:
    if changes.seconds_behind() > GIVE_UP_SECONDS:
        changes.stop_noting()
    saved = changes.progress()
    progress = saved if saved and saved.folder == folder else Progress(folder=folder)
    if progress.problem != problem:
        logger.warning("The hall is unprotected. %s", problem)
        progress.problem = problem
        changes.save(progress)
