"""This module runs slow reads of the hall in a child process of the lowest priority.

    pdf = in_subprocess(printing_pdf, run)

The function sees the hall at one moment, and may not write.
"""

import atexit
import gc
import os
import pickle
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, ParamSpec, TypeVar

import django
from django.apps import apps
from django.conf import settings
from django.db import connection, connections
from django.db.utils import load_backend

from core import clock
from core.database.reading import consistent_read
from core.errors import Refusal, TooFast, TooLarge
from core.subprocesses.child import IN_A_CHILD, give_way
from core.subprocesses.launcher import Child, ChildStopped

P = ParamSpec("P")
R = TypeVar("R")

# One call runs and two wait, which leaves a thread of the downloads' pool free to refuse more.
PLACES = 3
LONGEST_SECONDS = 300

_child = Child(seconds=LONGEST_SECONDS)
_places = threading.BoundedSemaphore(PLACES)
_turn = threading.Lock()
atexit.register(_child.stop)


def in_subprocess(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Wait for a turn in the child that reports and printing share, or refuse if it is busy."""
    if connection.in_atomic_block or IN_A_CHILD.is_set():
        return function(*args, **kwargs)  # No other process could see this transaction's rows.
    if not _places.acquire(blocking=False):
        message = "Other reports are being made. Try again in a few seconds."
        raise TooFast("busy", message, retry_after_seconds=5)
    try:
        with _turn:
            return read_in(_child, partial(function, *args, **kwargs))
    except ChildStopped:
        message = "That took too long, or too much memory, and was stopped. Ask for less."
        raise TooLarge("stopped", message) from None
    finally:
        _places.release()


def read_in(child: Child, work: Callable[[], R]) -> R:
    """Do the work in that child, with this process's database and time. A refusal comes back."""
    where = str(settings.DATA_DIR), connection.settings_dict
    answer = child.call(_read, *where, clock.now(), pickle.dumps(work))
    if isinstance(answer, Refusal):
        raise answer
    result: R = answer
    return result


def _read(data_folder: str, database: dict[str, Any], now: datetime, pickled_work: bytes) -> Any:
    """This runs in the child. The work is unpickled last, because that may import models."""
    if not apps.ready:
        os.environ["BINGOHALL_DATA_DIR"] = data_folder
        gc.set_threshold(50_000)  # What Django imports is not worth walking.
        django.setup()
    work = pickle.loads(pickled_work)
    give_way()  # Only now, so that on a busy machine it does not starve over its imports.
    connections["default"] = load_backend(database["ENGINE"]).DatabaseWrapper(database)
    try:
        with clock.fixed_at(now), consistent_read():
            return work()
    except Refusal as refusal:
        return refusal
    finally:
        connections.close_all()  # Held open, it would be in the way of a restore.
