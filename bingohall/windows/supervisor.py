"""This module keeps a server running as a child process, and logs what it says."""

import logging
import subprocess
import threading
from collections.abc import Callable
from typing import IO

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2.0
STOP_SECONDS = 20.0
LOOK_SECONDS = 0.2


def _log_output(output: IO[bytes]) -> None:
    with output:
        for line in output:
            logger.info("%s", line.decode(errors="replace").rstrip())


def keep_running(
    start: Callable[[], "subprocess.Popen[bytes]"],
    stopping: threading.Event,
    ask_to_stop: Callable[[], object],
) -> None:
    """Start the server again whenever it ends, until `stopping` is set."""
    while not stopping.is_set():
        server = start()
        copier = threading.Thread(target=_log_output, args=[server.stdout], daemon=True)
        copier.start()
        while server.poll() is None and not stopping.wait(LOOK_SECONDS):
            pass
        if stopping.is_set():
            ask_to_stop()
        try:
            server.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            logger.warning("The server did not stop when it was asked to.")
            server.kill()
        code = server.wait()
        copier.join(RESTART_SECONDS)  # A child of the server's may still hold the pipe.
        if stopping.is_set() and code == 0:
            logger.info("The server stopped cleanly.")
        else:
            logger.warning("The server ended with code %s.", code)
        stopping.wait(RESTART_SECONDS)
