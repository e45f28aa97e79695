"""Work for the child process, which imports it by name."""

import os
import time
from pathlib import Path

from core.errors import NotFound
from games.models import CallEntry


def count_balls_twice(folder):
    """It stops between its two counts until the test lets it go on."""
    before = CallEntry.objects.count()
    Path(folder, "held").touch()
    while Path(folder).exists() and not Path(folder, "go").exists():
        time.sleep(0.02)
    return {"balls": (before, CallEntry.objects.count()), "pid": os.getpid(), "nice": os.nice(0)}


def refuse():
    raise NotFound("not_found", "There is no such thing.")


def die():
    os._exit(1)
