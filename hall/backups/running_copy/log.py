"""A copy's files: numbered backups, and logs of the segments that follow each of them."""

import hashlib
import os
import struct
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

# Where in the file the segment starts, its length, and its checksum.
_HEADER = struct.Struct(">QQ32s")


class Segment(BaseModel):
    """The rows that changed between two moments, by table and key. A deleted row is None."""

    made_at: datetime
    audit_entries: int
    lines: dict[str, dict[str, str | None]]


class NotOurs(Exception):
    """The log is not as this hall left it: it was cut off, removed, or written by another hall."""


def copy_name(mark: str, token: str) -> str:
    return f"bingohall-{mark}-copy-{token}"


def base_path(copy: Path, number: int) -> Path:
    return copy / f"{number:06}.base"


def log_path(copy: Path, number: int) -> Path:
    return copy / f"{number:06}.log"


def require_size(path: Path, size: int) -> None:
    try:
        if path.stat().st_size != size:
            raise NotOurs
    except FileNotFoundError:
        raise NotOurs from None


def append(path: Path, size: int, segment: Segment) -> int:
    """Add to a log of `size` bytes, flush it, and return its new size. Nothing is overwritten."""
    body = zlib.compress(segment.model_dump_json().encode(), 1)
    framed = _HEADER.pack(size, len(body), hashlib.sha256(body).digest()) + body
    require_size(path, size)
    with path.open("ab") as file:
        file.write(framed)
        file.flush()
        os.fsync(file.fileno())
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
