"""The child process: it reads requests from its parent's pipe, and answers each in turn."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress

import django
from django.db import connections
from django.db.utils import load_backend

from core import clock
from core.database.reading import consistent_read
from core.errors import Refusal

RUNNING_ASIDE = threading.Event()
WINDOWS_IDLE_PRIORITY = 0x40


def give_way() -> None:
    """Drop this process to the lowest priority, for good."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(19)


def _answer(request: bytes) -> bytes:
    try:
        database, now, work = pickle.loads(request)
        give_way()  # Only now, so that on a busy machine it does not starve over its imports.
        connections["default"] = load_backend(database["ENGINE"]).DatabaseWrapper(database)
        with clock.fixed_at(now), consistent_read():
            return pickle.dumps(("done", work()))
    except Refusal as refusal:
        return pickle.dumps(("refused", vars(refusal) | {"status": refusal.status}))
    except Exception:
        return pickle.dumps(("failed", traceback.format_exc()))
    finally:
        connections.close_all()  # Held open, it would be in the way of a restore.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    RUNNING_ASIDE.set()
    django.setup()
    with suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(_answer(pickle.load(sys.stdin.buffer)))
            answers.flush()
