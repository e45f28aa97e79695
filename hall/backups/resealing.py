"""This module seals a backup of the first format, which held everything unencrypted."""

import json
from pathlib import Path
from zipfile import ZipFile

from django.db.migrations.loader import MigrationLoader

from hall.backups import archive, tables
from hall.backups.archive import Manifest
from hall.backups.recovery_key import RecoveryKey
from hall.backups.sealing import Sealer
from hall.backups.writing import write_file, write_lines


def is_unsealed(path: Path) -> bool:
    """Say whether a backup is of the first format. A file that cannot be read is not."""
    try:
        with ZipFile(path) as zipped:
            return bool(
                json.loads(zipped.read(archive.MANIFEST))["format"] == archive.UNSEALED_FORMAT
            )
    except archive.UNREADABLE:
        return False


def reseal(path: Path, key: RecoveryKey) -> None:
    """Replace a backup with a sealed copy, once every row of the copy is shown to open again."""
    write_file(path, lambda zipped: _copy_sealed(path, zipped, key))


def _copy_sealed(path: Path, zipped: ZipFile, key: RecoveryKey) -> Manifest:
    with archive.checked(path) as old:
        then = tables.tables_at(MigrationLoader(None), set(old.manifest.migrations))
        sealed = {}
        for name, contents in old.manifest.tables.items():
            sealer = Sealer(key, then[name], contents.columns)
            lines = (_proven_line(sealer, row) for row in old.rows(name))
            sealed[name] = write_lines(zipped, name, contents.columns, lines)
    return old.manifest.model_copy(
        update={"format": archive.FORMAT, "key_number": key.number, "tables": sealed}
    )


def _proven_line(sealer: Sealer, row: list[object]) -> str:
    line = sealer.line(row)
    if sealer.opened(json.loads(line)) != row:
        raise archive.damaged()
    return line
