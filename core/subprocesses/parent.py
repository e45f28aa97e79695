import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from core import clock
from core.errors import Refusal, TooFast, TooLarge
from core.subprocesses.child import RUNNING_ASIDE

P = ParamSpec("P")
R = TypeVar("R")

# One running and two waiting, which leaves a thread of the downloads' pool free to refuse more.
PLACES = 3
LONGEST_SECONDS = 300


class Child:
    """Started on first use and kept warm. It ends when its parent does, as its pipe closes."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> tuple[str, Any]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = _start()
        process = self._process
        assert process.stdin and process.stdout
        too_slow = threading.Timer(LONGEST_SECONDS, process.kill)
        too_slow.daemon = True
        too_slow.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            answer: tuple[str, Any] = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            message = "That took too long, or too much memory, and was stopped. Ask for less."
            raise TooLarge("stopped", message) from None
        finally:
            too_slow.cancel()
        return answer

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process as process:
                process.kill()
        self._process = None


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", "from core.subprocesses.child import main; main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "bingohall.settings",
            "BINGOHALL_DATA_DIR": str(settings.DATA_DIR),
            "PYTHONPATH": os.pathsep.join(path or str(os.curdir) for path in sys.path),
        },
    )


_child = Child()
_places = threading.BoundedSemaphore(PLACES)
_turn = threading.Lock()
atexit.register(_child.stop)


def in_subprocess(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    if connection.in_atomic_block or RUNNING_ASIDE.is_set():
        return function(*args, **kwargs)  # No other process could see this transaction's rows.
    work = partial(function, *args, **kwargs)
    request = pickle.dumps((connection.settings_dict, clock.now(), work))
    if not _places.acquire(blocking=False):
        message = "Other reports are being made. Try again in a few seconds."
        raise TooFast("busy", message, retry_after_seconds=5)
    try:
        with _turn:
            outcome, answer = _child.ask(request)
    finally:
        _places.release()
    if outcome == "refused":
        refusal = Refusal(answer["code"], answer["message"])
        vars(refusal).update(answer)
        raise refusal
    if outcome == "failed":
        raise RuntimeError(f"The child process failed:\n{answer}")
    result: R = answer
    return result
