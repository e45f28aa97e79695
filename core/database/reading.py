"""This module gives a consistent read outside a command, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

_reading: ContextVar[bool] = ContextVar("reading", default=False)


def is_reading() -> bool:
    """Say whether this is inside `consistent_read`, where nothing that is written would last."""
    return _reading.get()


@contextmanager
def consistent_read() -> Iterator[None]:
    """Let every query inside see the hall at one moment, with no writer waiting.

    It may be nested.
    """
    if connection.in_atomic_block or _reading.get():
        yield
        return
    # `atomic` is not used, because it takes SQLite's write lock.
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        token = _reading.set(True)
        try:
            yield
        finally:
            _reading.reset(token)
            cursor.execute("ROLLBACK")
