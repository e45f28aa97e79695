"""This module flushes a file onto the disk itself, so that a power cut cannot take it."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def flush_to_disk(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. A share cannot do any better.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def write_whole(file: Path, content: bytes) -> None:
    """Write a file that only this user can read. A power cut leaves all of it or none."""
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("wb") as out:
        out.write(content)
        out.flush()
        flush_to_disk(out.fileno())
    draft.replace(file)
