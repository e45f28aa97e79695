"""This module allows a write that is not history, such as a press of a device's Daub button."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection

from core import commands


def _set_synchronous(level: int) -> None:
    connection.cursor().execute(f"PRAGMA synchronous={level:d}")


@contextmanager
def light_write() -> Iterator[None]:
    """Write with no audit entry and no new version.

    A power cut may lose the last few such writes.
    """
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # A thousand of these follow a ball, so they must not each wait for the disk.
            [level] = connection.cursor().execute("PRAGMA synchronous").fetchone()
            _set_synchronous(min(level, 1))
            stack.callback(_set_synchronous, level)
            commands.take_lock(stack)
        yield
