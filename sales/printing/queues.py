"""This module sends a slip through one of the system's own print queues."""

import sys
import time

if sys.platform == "win32":
    from sales.printing import spooler as system
else:
    from sales.printing import cups as system

PATIENCE_SECONDS = 5.0


def queue_names() -> list[str]:
    """List the server's queues. It has none if its printing system is absent or stopped."""
    try:
        return sorted(system.names(), key=str.casefold)
    except OSError:
        return []


def send_to_queue(name: str, content: bytes) -> None:
    """Return once the printer has taken the slip, or raise OSError.

    A queue would keep a slip for a printer that is off. It would come out later as a second
    original, and open the drawer with nobody there. So a slip that is not taken is withdrawn.
    """
    if name not in system.names():
        raise FileNotFoundError("There is no such queue.")
    job = system.submit(name, content)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    try:
        while system.is_waiting(name, job):
            if time.monotonic() > give_up_at:
                raise TimeoutError
            time.sleep(0.1)
    except OSError:
        system.withdraw(name, job)
        raise
