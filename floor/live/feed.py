"""This thread turns commits into snapshots, so that no write waits for a screen."""

import logging
import threading
from collections.abc import Callable
from time import monotonic
from typing import Protocol

from django.db import connection

from core.database.reading import consistent_read
from floor.live.hub import Frame
from floor.live.selectors.snapshot import build_snapshot
from floor.live.selectors.snapshot_cache import SnapshotCache
from hall.details.selectors.hall import audit_head

logger = logging.getLogger(__name__)

CALM_GAP_SECONDS = 0.25
# A ball that has queued behind a sale must not then queue behind that sale's snapshot.
CALM_DELAY_SECONDS = 0.05
# The feed also polls this often, to find a command line's write or one that Redis lost.
LOOK_SECONDS = 0.5
HUNG_SECONDS = 10


class Framer:
    """This builds each frame from the cached rows of the one before."""

    def __init__(self) -> None:
        self._cache: SnapshotCache | None = None

    def build(self) -> Frame:
        last, self._cache = self._cache, None  # One that fails half-way is not used again.
        with consistent_read():
            cache = last.caught_up() if last else SnapshotCache()
            snapshot = build_snapshot(cache)
        self._cache = cache
        return Frame(snapshot.version, snapshot.model_dump_json())


class Deliver(Protocol):
    def __call__(self, frame: Frame, *, rewound: bool, urgent: bool) -> None: ...


class Feed(threading.Thread):
    """The feed builds a snapshot at once for an urgent change, and a little later for others."""

    def __init__(self, held: Callable[[], Frame | None], deliver: Deliver) -> None:
        super().__init__(name="feed", daemon=True)
        self.first_look = threading.Event()
        self._held = held
        self._deliver = deliver
        self._changed = threading.Condition()
        self._due = 0.0
        self._framer = Framer()
        self._announced = self._urgent = False
        self._built_at = 0.0
        self._stopping = False
        self._failing = False
        self._reading_since: float | None = None

    @property
    def working(self) -> bool:
        since = self._reading_since
        return not self._failing and (since is None or monotonic() - since < HUNG_SECONDS)

    def announce(self, *, urgent: bool) -> None:
        with self._changed:
            self._announced = True
            self._urgent |= urgent
            calmly = max(self._built_at + CALM_GAP_SECONDS, monotonic() + CALM_DELAY_SECONDS)
            self._due = min(self._due, 0.0 if urgent else calmly)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self.join(timeout=5)

    def run(self) -> None:
        while True:
            with self._changed:
                while not self._stopping and (wait := self._due - monotonic()) > 0:
                    self._changed.wait(wait)
                if self._stopping:
                    break
                announced, urgent = self._announced, self._urgent
                self._announced = self._urgent = False
                self._due = monotonic() + LOOK_SECONDS
            self._reading_since = monotonic()
            self._try_to_refresh(announced, urgent)
            self._reading_since = None
            self.first_look.set()
        connection.close()

    def _try_to_refresh(self, announced: bool, urgent: bool) -> None:
        try:
            self._refresh(announced, urgent)
        except Exception:
            if not self._failing:
                logger.exception(
                    "The hall's state cannot be read; monitors will say they are stale"
                )
            self._failing = True
            connection.close()
        else:
            if self._failing:
                logger.info("The hall's state can be read again")
            self._failing = False

    def _refresh(self, announced: bool, urgent: bool) -> None:
        # Taken before the read, so that a newer frame from Redis cannot look like a restore.
        held = self._held()
        if held and not announced and audit_head().number == held.version:
            return
        self._built_at = monotonic()
        frame = self._framer.build()
        rewound = held is not None and frame.version < held.version
        self._deliver(frame, rewound=rewound, urgent=urgent or not announced)
