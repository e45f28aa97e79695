"""This module runs work beside the server, such as auto-call, from each app's `loops` module.

    @background_loop
    def auto_call() -> float | None:
        ...  # Do what is due. Return the seconds until more is, or None to wait for a change.

A step also runs whenever the hall changes, its own writes included. Every web process runs
every loop, so a step decides from the database, and its command refuses to act twice.
"""

import logging
import threading
from collections.abc import Callable
from functools import wraps
from time import monotonic

from django.db import connection

from core.discovery import import_from_every_app
from core.errors import Refusal

logger = logging.getLogger(__name__)

Step = Callable[[], float | None]

# Steps wait this long after a change, so that its snapshot gets to the monitors first.
SETTLE_SECONDS = 0.1
AFTER_REFUSAL_SECONDS = 1.0
AFTER_FAULT_SECONDS = 5.0

_STEPS: list[Step] = []


def background_loop(step: Step) -> Step:
    _STEPS.append(step)
    return step


def registered_steps() -> list[Step]:
    import_from_every_app("loops")
    return list(_STEPS)


def every(seconds: float, work: Callable[[], object]) -> Step:
    """Return a step that keeps to its own pace, however often the hall changes."""
    due = 0.0

    @wraps(work)
    def step() -> float:
        nonlocal due
        if monotonic() >= due:
            work()
            due = monotonic() + seconds
        return max(due - monotonic(), 0)

    return step


class Loop(threading.Thread):
    def __init__(self, step: Step) -> None:
        super().__init__(name=step.__name__, daemon=True)
        self._step = step
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()
        self.join(timeout=10)

    def run(self) -> None:
        while True:
            self._woken.clear()
            if self._stopping.is_set():
                break
            if self._woken.wait(self._take_step()):
                self._stopping.wait(SETTLE_SECONDS)
        connection.close()

    def _take_step(self) -> float | None:
        try:
            return self._step()
        except Refusal as refusal:
            logger.debug("%s was refused: %s", self.name, refusal.message)
            return AFTER_REFUSAL_SECONDS
        except Exception:
            logger.exception("%s failed, and will be tried again", self.name)
            connection.close()
            self._stopping.wait(AFTER_FAULT_SECONDS)
            return 0
