"""This module reads and writes a copy's files: numbered backups, and the log after each."""

import errno
import hashlib
import os
import shutil
import struct
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from core.flushing import flush_to_disk

# A header holds where in the file the segment starts, its length, and its checksum.
_HEADER = struct.Struct(">QQ32s")


class Segment(BaseModel):
    """A segment holds the rows that changed between two moments, by table and key.

    A deleted row is None.
    """

    made_at: datetime
    audit_entries: int
    key_columns: dict[str, str]
    lines: dict[str, dict[str, str | None]]


def copy_name(mark: str, token: str) -> str:
    return f"bingohall-{mark}-copy-{token}"


def base_path(copy: Path, number: int) -> Path:
    return copy / f"{number:06}.base"


def log_path(copy: Path, number: int) -> Path:
    return copy / f"{number:06}.log"


def bases(copy: Path) -> list[int]:
    return sorted(int(path.stem) for path in copy.glob(f"{'[0-9]' * 6}.base"))


def copies_in(folder: Path, mark: str) -> list[Path]:
    return sorted(path for path in folder.glob(copy_name(mark, "*")) if path.is_dir())


def remove_old_copies(folder: Path, mark: str, in_use: str, before: datetime) -> None:
    """Remove this hall's other copies, if nothing has been added to them since `before`."""
    for copy in copies_in(folder, mark):
        times = [file.stat().st_mtime for file in (copy, *copy.iterdir())]
        if copy.name != in_use and max(times) < before.timestamp():
            shutil.rmtree(copy)


def has_size(path: Path, size: int) -> bool:
    """Say whether a log has the size that this hall left it with.

    If not, it was torn or removed, or another hall has added to it.
    """
    return path.exists() and path.stat().st_size == size


def append(path: Path, size: int, segment: Segment) -> int:
    """Add to a log of `size` bytes, flush it, and return its new size."""
    body = zlib.compress(segment.model_dump_json().encode(), 1)
    framed = _HEADER.pack(size, len(body), hashlib.sha256(body).digest()) + body
    try:
        with path.open("ab") as file:
            file.write(framed)
            file.flush()
            flush_to_disk(file.fileno())
    except OSError as error:
        if error.errno == errno.ENOSPC:  # The log can then be carried on when there is room.
            os.truncate(path, size)
        raise
    return size + len(framed)


def segments(copy: Path, first_log: int) -> Iterator[Segment | None]:
    """Yield each whole segment in order, then None if one was torn or damaged."""
    number = first_log
    while (path := log_path(copy, number)).exists():
        size = path.stat().st_size
        with path.open("rb") as file:
            while (start := file.tell()) < size:
                header = file.read(_HEADER.size).ljust(_HEADER.size, b"\xff")
                place, length, checksum = _HEADER.unpack(header)
                body = file.read(min(length, size))
                if place != start or hashlib.sha256(body).digest() != checksum:
                    yield None
                    return
                yield Segment.model_validate_json(zlib.decompress(body))
        number += 1
