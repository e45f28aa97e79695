"""A process's sockets and its newest snapshot. Only the event loop calls these methods."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from django.utils import timezone
from pydantic_core import from_json, to_json


@dataclass(frozen=True)
class Frame:
    """A snapshot, encoded once for every socket."""

    version: int
    text: str

    def restamped(self) -> str:
        """A screen sets its clock by its first snapshot, which may have been built hours ago."""
        return to_json({**from_json(self.text), "at": timezone.now()}).decode()


class Writer:
    """Feeds one socket. It queues nothing, so a stalled tablet delays nobody."""

    def __init__(self, hub: "Hub", send: Callable[[str], Awaitable[None]], name: str) -> None:
        self.name = name
        self.woken = asyncio.Event()
        self._hub = hub
        self._send = send

    async def run(self) -> None:
        """Returns when the hall's version has gone back, which only a new connection takes."""
        sent: Frame | None = None
        while True:
            self.woken.clear()
            newest = self._hub.frame
            if newest and sent and newest.version < sent.version:
                return
            if newest and sent:
                await self._send(self._hub.heartbeat if newest is sent else newest.text)
            elif newest:
                await self._send(newest.restamped())
            sent = newest
            await self.woken.wait()


class Hub:
    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.heartbeat = ""
        self.writers: set[Writer] = set()

    def offer(self, frame: Frame, *, rewound: bool = False) -> bool:
        """Take a snapshot if it is newer, or if a restore has put the hall back."""
        if self.frame and frame.version <= self.frame.version and not rewound:
            return False
        self.frame = frame
        self.heartbeat = to_json({"type": "heartbeat", "version": frame.version}).decode()
        self.wake_writers()
        return True

    def wake_writers(self) -> None:
        """Each sends the snapshot if its socket lacks it, and otherwise a heartbeat."""
        for writer in self.writers:
            writer.woken.set()
