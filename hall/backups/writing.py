"""This module writes a backup so that it is either whole, checked and on the disk, or absent."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core import clock
from core.database.reading import consistent_read
from core.errors import BadInput, Refusal
from core.flushing import flush_to_disk
from core.subprocesses.child import give_way
from core.subprocesses.launcher import Child, ChildFailed
from core.subprocesses.parent import read_in
from hall.backups import archive, tables
from hall.backups.archive import Contents, Manifest
from hall.backups.disks import sync_folder
from hall.backups.recovery_key import RecoveryKey, hall_key
from hall.backups.sealing import sealed_lines


def write_backup(path: Path) -> Manifest:
    """Write a backup of the hall as it was at one moment. Play can go on meanwhile."""
    key = hall_key()
    return write_file(path, lambda zipped: _write_hall(zipped, key))


def write_file(path: Path, write_tables: Callable[[ZipFile], Manifest]) -> Manifest:
    """Write a backup file.

    Whatever is at `path` stays until the new file is on the disk and checked.
    """
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
        unfinished = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                _write_archive(file, write_tables)
                file.flush()
                flush_to_disk(handle)
            with archive.checked(unfinished) as written:
                manifest = written.manifest
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except (OSError, BadInput) as error:
        raise _failure(path, getattr(error, "strerror", "") or "it read back wrongly") from error
    sync_folder(path.parent)
    return manifest


def write_backup_in_subprocess(path: Path) -> None:
    """Write it in a child of its own, so that it delays neither a ball nor a report."""
    hall_key()  # It is made here if need be, because the child only reads.
    try:
        with Child() as child:
            child.call(give_way)  # Nobody waits for a backup, so even its imports can give way.
            read_in(child, partial(write_backup, path))
    except ChildFailed as error:
        last_words = str(error).strip().rpartition("\n")[2]
        message = last_words or "The backup was stopped before it ended."
        raise Refusal("backup_failed", message) from error


def _failure(path: Path, why: str) -> Refusal:
    return Refusal(
        "backup_failed",
        f"The backup could not be written to {path.parent} ({why}). "
        "Check that the folder is there, and that its disk has room.",
    )


def _write_hall(zipped: ZipFile, key: RecoveryKey) -> Manifest:
    with consistent_read():
        loader = MigrationLoader(connection)
        applied = tables.ours(loader.applied_migrations)
        existing = set(connection.introspection.table_names())
        return Manifest(
            format=archive.FORMAT,
            made_at=clock.now(),
            migrations=sorted(applied),
            key_number=key.number,
            tables={
                name: _write_table(zipped, key, table)
                for name, table in tables.tables_at(loader, applied).items()
                if name in existing
            },
        )


def _write_table(zipped: ZipFile, key: RecoveryKey, table: tables.Table) -> Contents:
    lines = (line for _, line in sealed_lines(key, table._base_manager.order_by("pk")))
    return write_lines(zipped, table._meta.db_table, list(tables.columns_of(table)), lines)


def write_lines(zipped: ZipFile, table: str, columns: list[str], lines: Iterable[str]) -> Contents:
    digest, count = hashlib.sha256(), 0
    with zipped.open(archive.member(table), "w", force_zip64=True) as file:
        for text in lines:
            line = f"{text}\n".encode()
            file.write(line)
            digest.update(line)
            count += 1
    return Contents(columns=columns, rows=count, sha256=digest.hexdigest())


def _write_archive(file: IO[bytes], write_tables: Callable[[ZipFile], Manifest]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        text = write_tables(zipped).model_dump_json(indent=1).encode()
        zipped.writestr(archive.MANIFEST, text)
        zipped.writestr(archive.MANIFEST_SUM, hashlib.sha256(text).hexdigest())
