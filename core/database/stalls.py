"""This module keeps a process that stalls with PostgreSQL's write lock from stopping the hall."""

from django.db import connection

from core.audit.models import AuditHead

STALLED_AFTER_SECONDS = 5
CUT_OFF_AFTER_SECONDS = 15
# This is longer, so that those who wait behind a stalled holder are served in the end.
GIVES_UP_AFTER_SECONDS = 20

_LONG_WRITES = """
    SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE relation = %s::regclass AND database = datid AND datname = current_database()
        AND mode = 'RowShareLock' AND xact_start < clock_timestamp() - make_interval(secs => %s)
"""


def limit_this_write() -> None:
    """Limit how long this write may stall or wait.

    The limits end with the transaction, since a report or a backup may rightly take longer.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT set_config('idle_in_transaction_session_timeout', %s, true),"
            " set_config('lock_timeout', %s, true)",
            [f"{CUT_OFF_AFTER_SECONDS}s", f"{GIVES_UP_AFTER_SECONDS}s"],
        )


def writes_are_stalled() -> bool:
    """Say whether the write lock has been held too long.

    This does not take the lock, so a health check can never delay a sale.
    """
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(_LONG_WRITES, [AuditHead._meta.db_table, STALLED_AFTER_SECONDS])
        return cursor.fetchone() is not None
