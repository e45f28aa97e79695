"""This is the child process, which reads calls from its parent's pipe and answers each in turn.

It imports nothing of Django, so that a call which needs none starts at once.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress

IN_A_CHILD = threading.Event()
WINDOWS_IDLE_PRIORITY = 0x40


def give_way() -> None:
    """Drop this process to the lowest priority, for good."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(19)


def report_progress(*figures: int) -> None:
    """Send these to the parent's `on_progress`, from inside a call."""
    assert sys.__stdout__
    sys.__stdout__.buffer.write(pickle.dumps((None, figures)))
    sys.__stdout__.buffer.flush()


def _answer(call: bytes) -> bytes:
    """Return whether the call worked, with its result or its traceback."""
    try:
        return pickle.dumps((True, pickle.loads(call)()))
    except Exception:
        return pickle.dumps((False, traceback.format_exc()))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # A stray print must not spoil an answer.
    IN_A_CHILD.set()
    with suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(_answer(pickle.load(sys.stdin.buffer)))
            answers.flush()
