"""This module finds the newest state of a hall in a folder. It does not touch the database."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO, Any, NamedTuple

from core import clock
from core.errors import BadInput
from core.words import date_and_time
from hall.backups import archive
from hall.backups.archive import Archive
from hall.backups.folder import files_in
from hall.backups.running_copy import log

AUDIT = "hall_auditentry"
_MARK = re.compile(r"bingohall-(\w+)-")


class Replayed(Archive):
    """This lays a copy's segments over its base, so that the copy loads as any backup does."""

    def __init__(self, base: Archive, copy: Path, first_log: int) -> None:
        self._base = base
        self.manifest = base.manifest.model_copy(deep=True)
        self.cut_short = False
        self._changed: dict[str, dict[str, str | None]] = defaultdict(dict)
        self._key_columns: dict[str, str] = {}
        last = None
        for segment in log.segments(copy, first_log):
            if segment is None:
                self.cut_short = True
                break
            last = segment
            self._key_columns |= segment.key_columns
            for table, lines in segment.lines.items():
                self._changed[table] |= lines
        if last is None or last.audit_entries < base.manifest.tables[AUDIT].rows:
            self._changed.clear()  # The base is newer than all that can be read of the log.
            return
        self.manifest.made_at = last.made_at
        for table in self._changed:
            self.manifest.tables[table].rows = sum(1 for _ in self.rows(table))

    def rows(self, table: str) -> Iterator[list[Any]]:
        changed = self._changed.get(table)
        if not changed:
            yield from self._base.rows(table)
            return
        place = self.manifest.tables[table].columns.index(self._key_columns[table])
        yield from (row for row in self._base.rows(table) if str(row[place]) not in changed)
        yield from (json.loads(line) for line in changed.values() if line)


class Found(NamedTuple):
    path: Path
    backup: Archive

    @property
    def made_at(self) -> datetime:
        return self.backup.manifest.made_at

    @property
    def audit_entries(self) -> int:
        return self.backup.manifest.tables[AUDIT].rows


@contextmanager
def opened(source: Path | IO[bytes], remarks: list[str]) -> Iterator[Archive]:
    """Open a backup file, or the newest state in a folder. `remarks` gets what was chosen."""
    with ExitStack() as stack:
        if isinstance(source, Path) and source.is_dir():
            try:
                newest = _newest_in(source, stack, remarks)
            except OSError as error:
                raise BadInput(
                    "no_backup", f"{source} cannot be read ({error.strerror})."
                ) from error
            yield newest
        else:
            yield stack.enter_context(archive.checked(source))


def _newest_in(folder: Path, stack: ExitStack, remarks: list[str]) -> Archive:
    mark = "" if log.bases(folder) else _only_mark(folder)
    places = log.copies_in(folder, mark) if mark else [folder]
    copies = [found for place in places if (found := _open_copy(place, stack, remarks))]
    copies.sort(key=lambda found: _newness(found.made_at), reverse=True)
    best = copies[0] if copies else None
    for file in sorted(files_in(folder, mark), key=lambda f: _newness(f.made_at), reverse=True):
        if best and file.made_at < best.made_at.replace(microsecond=0):
            continue
        if backup := _open_file(file.path, stack, remarks):
            found = Found(file.path, backup)
            # A later date alone proves nothing, since a clock may have been wrong.
            if best is None or found.audit_entries > best.audit_entries:
                best = found
            break
    if best is None:
        raise archive.damaged()
    remarks.append(f"The newest state was in {best.path}.")
    if isinstance(best.backup, Replayed) and best.backup.cut_short:
        remarks.append("Its last changes were cut off or damaged, and are left out.")
    remarks += [
        f"Not used: {other.path}, as at {date_and_time(other.made_at.astimezone(UTC))} UTC."
        for other in copies
        if other is not best
    ]
    return best.backup


def _only_mark(folder: Path) -> str:
    named = {found[1] for path in folder.iterdir() if (found := _MARK.match(path.name))}
    marks = sorted(each for each in named if files_in(folder, each) or log.copies_in(folder, each))
    if not marks:
        raise BadInput("no_backup", f"There is no backup or running copy in {folder}.")
    if len(marks) > 1:
        copies = [str(copy) for mark in marks for copy in log.copies_in(folder, mark)]
        raise BadInput(
            "several_halls",
            f"{folder} has backups of {len(marks)} halls. Name one backup in it, or one copy."
            + "".join(f"\n  {copy}" for copy in copies),
        )
    return str(marks[0])


def _newness(made_at: datetime) -> tuple[bool, datetime]:
    """Return a sort key that ranks a future date as the oldest, since its clock was wrong."""
    return made_at <= clock.now() + timedelta(days=1), made_at


def _open_copy(copy: Path, stack: ExitStack, remarks: list[str]) -> Found | None:
    for number in reversed(log.bases(copy)):
        if base := _open_file(log.base_path(copy, number), stack, remarks):
            return Found(copy, Replayed(base, copy, number))
    return None


def _open_file(path: Path, stack: ExitStack, remarks: list[str]) -> Archive | None:
    try:
        return stack.enter_context(archive.checked(path))
    except BadInput as refusal:
        if refusal.code != "backup_damaged":
            raise
        remarks.append(f"{path} is damaged, and was passed over.")
        return None
