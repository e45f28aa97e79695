"""Two requests at once, in the order that does most harm.

    def refunds_made(hall): ... race(first, second, pause_after=(services, "value"))

    def test_once(racing_hall): assert refunds_made(racing_hall) == 1
    def test_control(unlocked_hall): assert refunds_made(unlocked_hall) == 2

The control shows that the race is real, and that the hall's lock
is what wins it. With TEST_SERVED=1 that lock is PostgreSQL's row lock.
"""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from core import commands
from core.audit.models import AuditHead
from tests.support.hall import Refused, SampleHall
from tests.support.processes import wait_until

PATIENCE_SECONDS = 60
_unlocked = threading.Event()


@pytest.fixture
def racing_hall(transactional_db, clock):
    sample = SampleHall(clock)
    yield sample
    sample.assert_books_are_sound()


@pytest.fixture
def unlocked_hall(transactional_db, clock):
    """A hall whose races run with no lock. Its books are not checked: they will be wrong."""
    _unlocked.set()
    yield SampleHall(clock)
    _unlocked.clear()


def race(first, second, *, pause_after, people=()):
    """`first` stops after calling the (module, name) of `pause_after`, its last check, until
    `second` has finished or is waiting for the lock. Gives each one's answer, or its Refused.

    The two must be different people, because a Person's client serves one thread at a time.
    Signing in is a write too, so name in `people` whoever has not made a request yet.
    """
    for person in people:
        person.get("sessions/")
    paused, resume, asking = threading.Event(), threading.Event(), threading.Event()
    check = getattr(*pause_after)

    def check_then_pause(*args, **kwargs):
        found = check(*args, **kwargs)
        if not paused.is_set():
            paused.set()
            resume.wait(PATIENCE_SECONDS)
        return found

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as threads:
        take_lock = _no_lock(patch) if _unlocked.is_set() else commands.take_lock

        def ask_for_lock(stack):
            if paused.is_set():
                asking.set()
            return take_lock(stack)

        patch.setattr(*pause_after, check_then_pause)
        patch.setattr(commands, "take_lock", ask_for_lock)
        try:
            ahead = threads.submit(_outcome, first)
            wait_until(lambda: paused.is_set() or ahead.done())
            assert paused.is_set(), f"The first never reached its pause: {ahead.result()}"
            behind = threads.submit(_outcome, second)
            wait_until(lambda: behind.done() or (asking.is_set() and _lock_is_in_the_way()))
        finally:
            resume.set()
        return ahead.result(), behind.result()


def _outcome(request):
    try:
        return request()
    except Refused as refusal:
        return refusal
    finally:
        connection.close()


def _lock_is_in_the_way():
    if connection.vendor == "sqlite":
        return commands._process_lock.locked()
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0] > 0


def _no_lock(patch):
    # On SQLite every transaction is itself a lock.
    atomic = nullcontext if connection.vendor == "sqlite" else transaction.atomic
    patch.setattr(
        commands, "transaction", SimpleNamespace(atomic=atomic, on_commit=transaction.on_commit)
    )
    gaps = itertools.count(1000, 1000)

    def carry_on(stack):
        stack.enter_context(atomic())
        head = AuditHead.objects.get()
        head.number += next(gaps)  # Or a clash of audit numbers would stand in for the lock.
        return head

    return carry_on
