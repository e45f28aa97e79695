"""This module makes sure that what was erased is gone from the disk, not only from its table."""

import json
from datetime import date

from django.db import connection, transaction

from core.audit.models import RememberedAnswer
from core.jobs.running import queue

# Writes wait for as long as this does, so it gives up on a long reader and is tried again.
WAIT_MS = 50


def leave_no_trace() -> None:
    """Empty the write-ahead log after the commit. Call this after erasing personal details."""
    transaction.on_commit(empty_the_log, robust=True)


def forget_answers_about(name: str, born_on: date | None) -> None:
    """Take a person out of the answers that are kept for a week in case a request is repeated."""
    quoted = json.dumps(name, ensure_ascii=False)
    for remembered in RememberedAnswer.objects.filter(answer__contains=quoted):
        nameless = remembered.answer.replace(f":{quoted}", ':""')
        remembered.answer = nameless.replace(f':"{born_on}"', ":null")
        remembered.save(update_fields=["answer"])


def empty_the_log() -> bool:
    """Cut SQLite's write-ahead log to nothing, because it holds earlier copies of each page.

    If a report or a backup is still reading from it, queue another try and return False.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={WAIT_MS:d}")
        try:
            busy = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual:d}")
    if busy:
        queue("finish_erasing")
    return not busy
