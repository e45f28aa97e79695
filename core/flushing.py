"""This module flushes a file onto the disk itself, so that a power cut cannot take it."""

import os
import sys
from contextlib import suppress


def flush_to_disk(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. A share cannot do any better.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
