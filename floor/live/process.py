"""This module starts and stops the live parts of one web process with its server."""

import asyncio
import threading
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from core import clock
from floor.live import relay
from floor.live.feed import Feed
from floor.live.hub import Frame, Hub, Writer
from floor.live.loops import Loop, Step
from floor.live.roster import Roster, Screens, Station
from floor.live.seats import Seats

HEARTBEAT_SECONDS = 3.0
GIVE_WAY_SECONDS = 0.05


class Listener(Protocol):
    """The floor only sends. Whatever is said on a socket goes to this, from an app above it."""

    def __call__(
        self, *, answer: Callable[[str], None], paired: Callable[[int], None], in_clear: bool
    ) -> Callable[[bytes], bool]:
        """Return what hears one socket's messages. It returns False for one that it ignores.

        `answer` writes to that socket alone, and `paired` takes the id of the device on it.
        """


class Live:
    """This joins one web process's feed, hub, relay and background loops."""

    def __init__(self, steps: Sequence[Step], listener: Listener) -> None:
        self.hub = Hub()
        self.listener = listener
        self.seats = Seats()
        self.feed = Feed(lambda: self.hub.frame, self._built)
        self.relay = relay.Relay(self._heard) if relay.is_configured() else None
        self.loops = [Loop(step) for step in steps]
        self.screens = Screens()
        self._roster = Roster()
        self._hearers: dict[str, Callable[[relay.Message], None]] = {}
        self._stations: dict[Writer, Station] = {}
        self._id = uuid.uuid4().hex
        self._event_loop = asyncio.get_running_loop()
        self._recount_pending = False
        self._pushed = threading.Condition()
        self._pushed_version = 0

    def give_way_to(self, version: int) -> None:
        """Pause a writer's thread while its ball goes out, as the two share one interpreter."""
        with self._pushed:
            self._pushed.wait_for(lambda: self._pushed_version >= version, GIVE_WAY_SECONDS)

    def join(self, writer: Writer, *, first: bool = False, station: Station | None = None) -> None:
        self.hub.writers[writer] = None
        if station:
            self._stations[writer] = station
        if first:
            self.hub.first.add(writer)
        self._recount_soon()

    def leave(self, writer: Writer) -> None:
        self.hub.writers.pop(writer, None)
        self.hub.first.discard(writer)
        self._stations.pop(writer, None)
        if writer.name:
            self._roster.saw(writer.name, clock.now())
        self._recount_soon()

    def forget_screen(self, name: str) -> None:
        def forget() -> None:
            self._roster.forget(name)
            self._post(type="forget", name=name)
            self._recount()

        self._event_loop.call_soon_threadsafe(forget)

    def also_hear(self, kind: str, hear: Callable[[relay.Message], None]) -> None:
        """Pass on the messages of this type that other web processes post."""
        self._hearers[kind] = hear

    def post_newest(self, **message: object) -> None:
        if self.relay:
            self.relay.post_newest({**message, "process": self._id})

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._recount()
            # Silence tells the monitors not to trust what they show.
            if self.feed.working:
                self.hub.push_calmly()

    def _built(self, frame: Frame, *, rewound: bool, urgent: bool) -> None:
        def share() -> None:
            if self._take(frame, rewound=rewound, urgent=urgent):
                self._post(type="snapshot", version=frame.version, text=frame.text, urgent=urgent)

        self._event_loop.call_soon_threadsafe(share)

    def _take(self, frame: Frame, *, urgent: bool, rewound: bool = False) -> bool:
        taken = self.hub.offer(frame, rewound=rewound, urgent=urgent)
        if taken:
            with self._pushed:
                self._pushed_version = frame.version
                self._pushed.notify_all()
            for loop in self.loops:
                loop.wake()
        return taken

    def _post(self, **message: object) -> None:
        if self.relay:
            self.relay.post({**message, "process": self._id})

    def _heard(self, message: relay.Message) -> None:
        if message["process"] == self._id:
            return
        match message:
            case {"type": "snapshot", "version": version, "text": text, "urgent": urgent}:
                self._take(Frame(version, text), urgent=urgent)
            case {"type": "roster", "process": process, "count": count, "names": names}:
                stations = map(Station._make, message["stations"])
                self._roster.report(process, count, names, clock.now(), stations)
                self.screens = self._roster.screens(clock.now())
            case {"type": "forget", "name": name}:
                self._roster.forget(name)
            case {"type": kind} if kind in self._hearers:
                self._hearers[kind](message)

    def _recount_soon(self) -> None:
        """Count the screens shortly, so that a crowd of sockets that reconnect is counted once."""
        if not self._recount_pending:
            self._recount_pending = True
            self._event_loop.call_later(0.2, self._recount)

    def _recount(self) -> None:
        self._recount_pending = False
        count = len(self.hub.writers)
        names = [writer.name for writer in self.hub.writers if writer.name]
        stations = list(self._stations.values())
        self._roster.report(self._id, count, names, clock.now(), stations)
        self.screens = self._roster.screens(clock.now())
        self._post(type="roster", count=count, names=names, stations=stations)


_live: Live | None = None


@asynccontextmanager
async def running(steps: Sequence[Step], listener: Listener) -> AsyncIterator[Live]:
    global _live
    live = _live = Live(steps, listener)
    tasks = [asyncio.create_task(live.beat())]
    if live.relay:
        tasks.append(asyncio.create_task(live.relay.run()))
    live.feed.start()
    await asyncio.to_thread(live.feed.first_look.wait, 10)
    for loop in live.loops:
        loop.start()
    try:
        yield live
    finally:
        for loop in live.loops:
            await asyncio.to_thread(loop.stop)
        _live = None
        await asyncio.to_thread(live.feed.stop)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=3)


def current() -> Live | None:
    """Return the live parts, or None in a command or a Celery worker, which serves no sockets."""
    return _live


def announce(version: int, urgent: bool) -> None:
    """Tell the feed of a commit. The command runner calls this after it frees the write lock."""
    if live := _live:
        live.feed.announce(urgent=urgent)
        if urgent:
            live.give_way_to(version)


def screens() -> Screens:
    return live.screens if (live := _live) else Screens()


def forget_screen(name: str) -> None:
    """Stop reporting a screen that was switched off on purpose."""
    if live := _live:
        live.forget_screen(name)
