"""This module keeps a second server, or the simulator, out of an embedded hall that is running."""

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
