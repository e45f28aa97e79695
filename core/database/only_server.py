"""These locks let only one server run an embedded hall, or do a served hall's duty."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from core.errors import Refusal


@contextmanager
def only_server() -> Iterator[None]:
    """Hold an embedded hall's data folder. The system frees it if the process is killed."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            try:
                held.enter_context(FileLock(settings.DATA_DIR / "server.lock", timeout=0))
            except Timeout:
                raise Refusal(
                    "already_running",
                    f"A server is already running the hall in {settings.DATA_DIR}. Use that one, "
                    "or stop it first. For a second hall, set BINGOHALL_DATA_DIR.",
                ) from None
        yield


def has_the_duty(number: int) -> bool:
    """Say whether this process is the one to do the duty that has this number.

    On PostgreSQL several may run, and the first to ask keeps it until its thread disconnects.
    """
    if connection.vendor == "sqlite":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [number])
        return bool(cursor.fetchone()[0])
