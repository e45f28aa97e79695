"""This is Turbo's clock. The server keeps it, so a game runs with no screen open."""

import threading

from core import clock
from floor.live.loops import background_loop
from turbo.models import TurboSession
from turbo.services import running

# A step this late means that the server was down or asleep, and the room may be empty.
LAPSES_AFTER_SECONDS = 10.0

# Each start of the server gives the loop a new thread.
_this_run = threading.local()


@background_loop
def turbo_clock() -> float | None:
    """Take the step that is due, unless it was already waiting when this process started."""
    due_at = TurboSession.objects.filter(on=True).values_list("due_at", flat=True).first()
    if not hasattr(_this_run, "inherited"):
        _this_run.inherited = due_at
    if due_at is None:
        return None
    late = (clock.now() - due_at).total_seconds()
    if late >= LAPSES_AFTER_SECONDS:
        running.lapse(due_at=due_at)
        return None
    if due_at == _this_run.inherited:
        return LAPSES_AFTER_SECONDS - late
    if late < 0:
        return -late
    running.take_step(due_at=due_at)
    return 0
