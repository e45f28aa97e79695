"""This module is the one way to start a child process and call a function in it.

    with Child(seconds=120) as child:
        sheets = child.call(read_sheets, content)

The function must be importable by name, and its arguments and its result must be picklable.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, Self, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class ChildFailed(RuntimeError):
    """The call gave no result. If it raised an error, the message ends with the traceback."""


class ChildStopped(ChildFailed):
    """The child ended before it answered, as when it runs out of memory."""


class ChildTooSlow(ChildStopped):
    """The child was killed when its time ran out."""


class Child:
    """A child is a process that starts at its first call, and is kept for the next.

    It ends when its parent does, because its pipe closes. Each call is allowed `seconds`, or any
    time if that is None. A `quiet` child's error output is dropped. `on_progress` is given what a
    call passes to `report_progress`.
    """

    def __init__(
        self,
        *,
        seconds: float | None = None,
        quiet: bool = False,
        on_progress: Callable[..., None] | None = None,
    ) -> None:
        self._on_progress = on_progress
        self._seconds = seconds
        self._quiet = quiet
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        # It is pickled twice, so that the child reads all of it even if an import then fails.
        call = pickle.dumps(partial(function, *args, **kwargs))
        process = self._running()
        assert process.stdin and process.stdout
        too_slow = threading.Event()

        def give_up() -> None:
            too_slow.set()
            process.kill()

        timer = threading.Timer(self._seconds or 0, give_up)
        timer.daemon = True
        if self._seconds:
            timer.start()
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            worked, answer = pickle.load(process.stdout)
            while worked is None:
                if self._on_progress:
                    self._on_progress(*answer)
                worked, answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            raise ChildTooSlow if too_slow.is_set() else ChildStopped from None
        finally:
            timer.cancel()
        if not worked:
            raise ChildFailed(f"The child process failed:\n{answer}")
        result: R = answer
        return result

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process as process:
                process.kill()
        self._process = None

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process and self._process.poll() is None:
            return self._process
        self.stop()
        # The child imports from where its parent does, and -P keeps the working folder out.
        search_path = os.pathsep.join(path or os.curdir for path in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from core.subprocesses.child import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if self._quiet else None,
            env={**os.environ, "PYTHONPATH": search_path},
        )
        return self._process
