"""The hub holds a process's sockets and its newest snapshot. Only the event loop may use it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice

from pydantic_core import from_json, to_json

from core import clock
from core.network.sockets import WriteNow, on_the_wire

# What is not urgent goes out to a few sockets at a time, so that a ball never waits behind it.
CALM_SOCKETS = 100
CALM_PAUSE_SECONDS = 0.01
LONGEST_BROADCAST_SECONDS = 0.05


@contextmanager
def _keeping_the_interpreter() -> Iterator[None]:
    """Stop a busy thread from taking turns with a broadcast, which would double its time."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(LONGEST_BROADCAST_SECONDS)
    try:
        yield
    finally:
        # Python keeps whole microseconds and rounds down, so the figure would otherwise creep.
        sys.setswitchinterval(usual + 1e-7)


@dataclass(frozen=True)
class Frame:
    """A frame is a snapshot, encoded once for all the sockets."""

    version: int
    text: str

    def restamped(self) -> str:
        """Return the snapshot with the time now.

        A screen sets its clock by its first snapshot, which may have been built hours ago.
        """
        now = clock.now()
        return _stamped(self.text, now.replace(microsecond=now.microsecond // 100_000 * 100_000))


# Times are cut to a tenth of a second, so that screens which reconnect together share the work.
@lru_cache(maxsize=1)
def _stamped(snapshot: str, at: datetime) -> str:
    return to_json({**from_json(snapshot), "at": at}).decode()


class Writer:
    """A writer feeds one socket. It queues nothing, so a stalled tablet delays nobody."""

    def __init__(
        self, hub: "Hub", send: Callable[[str], Awaitable[None]], name: str, write_now: WriteNow
    ) -> None:
        self.name = name
        self._hub = hub
        self._send = send
        self._write_now = write_now
        self._woken = asyncio.Event()
        self._sent: Frame | None = None
        self._idle = False
        self._answer = ""

    def answer(self, text: str) -> None:
        """Send this socket a message of its own. Only the newest waits for a stalled one."""
        if not (self._idle and self._write_now(on_the_wire(text))):
            self._answer, self._idle = text, False
            self._woken.set()

    def push(self) -> None:
        """Send the snapshot if the socket lacks it, and otherwise a heartbeat.

        A socket with room is written to on the spot. Any other is left to its own task.
        """
        hub, sent, newest = self._hub, self._sent, self._hub.frame
        in_step = self._idle and sent and newest and newest.version >= sent.version
        wire = hub.heartbeat_wire if newest is sent else hub.frame_wire
        if in_step and self._write_now(wire):
            self._sent = newest
        else:
            self._idle = False
            self._woken.set()

    async def run(self) -> None:
        """Feed the socket until the hall's version goes back, after which it must reconnect."""
        while True:
            self._woken.clear()
            sent, newest = self._sent, self._hub.frame
            if newest and sent and newest.version < sent.version:
                return
            if newest and sent:
                await self._send(self._hub.heartbeat if newest is sent else newest.text)
            elif newest:
                await self._send(newest.restamped())
            self._sent = newest
            if self._answer:
                answer, self._answer = self._answer, ""
                await self._send(answer)
            self._idle = not self._woken.is_set()
            await self._woken.wait()


class Hub:
    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.heartbeat = ""
        self.frame_wire = self.heartbeat_wire = b""
        # A dict keeps the order of arrival, in which a thousand writes go out fastest.
        self.writers: dict[Writer, None] = {}
        self.first: set[Writer] = set()  # Staff and monitors, who get a ball before the room.
        self._waiting: dict[Writer, None] = {}  # In the order of their turns.
        self._next_turn: asyncio.TimerHandle | None = None

    def offer(self, frame: Frame, *, rewound: bool = False, urgent: bool = True) -> bool:
        """Take a snapshot if it is newer, or if a restore has put the hall back."""
        if self.frame and frame.version <= self.frame.version and not rewound:
            if urgent:  # A calm snapshot has overtaken it, and may still be on its way out.
                self._push_to(len(self._waiting))
            return False
        self.frame = frame
        self.heartbeat = to_json({"type": "heartbeat", "version": frame.version}).decode()
        self.frame_wire, self.heartbeat_wire = on_the_wire(frame.text), on_the_wire(self.heartbeat)
        if urgent or rewound:
            self._waiting.clear()
            with _keeping_the_interpreter():
                for writer in dict.fromkeys(self.first) | self.writers:
                    writer.push()
        else:
            self.push_calmly()
        return True

    def push_calmly(self) -> None:
        self._waiting |= self.writers
        if self._next_turn is None:
            self._take_turn()

    def _take_turn(self) -> None:
        self._next_turn = None
        self._push_to(CALM_SOCKETS)
        if self._waiting:
            loop = asyncio.get_running_loop()
            self._next_turn = loop.call_later(CALM_PAUSE_SECONDS, self._take_turn)

    def _push_to(self, count: int) -> None:
        for writer in list(islice(self._waiting, count)):
            del self._waiting[writer]
            writer.push()
