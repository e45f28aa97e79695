"""This module holds one web process's newest picture, and hands it to the monitors that ask."""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from core.network.crowding import Places
from core.network.sockets import WriteNow, on_the_wire
from floor.camera import stills
from floor.camera.jpeg import require_jpeg
from floor.camera.rules import Intake, Picture, status_of
from floor.camera.shapes import CameraState
from floor.live.process import Live
from floor.live.relay import Message
from floor.live.seats import Seat


@dataclass(eq=False)
class Viewer:
    write_now: WriteNow
    sent: Picture | None = None


class Camera:
    """A viewer is sent one picture each time that it asks, so nothing queues for a stalled one.

    `ask`, `leave` and `seats` are for the event loop. Any thread may use the rest.
    """

    def __init__(self, live: Live) -> None:
        self.seats: Places[Seat] = Places()
        self._live = live
        self._loop = asyncio.get_running_loop()
        self._intake, self._intake_lock = Intake(), threading.Lock()
        self._newest: Picture | None = None
        self._wire = b""
        self._asking: dict[Viewer, None] = {}
        self._disk = ThreadPoolExecutor(1, "stills")
        live.also_hear("camera", self._heard)

    def state(self) -> CameraState:
        picture, now = self._newest, monotonic()
        status = status_of(picture, now)
        stopped = round(now - picture.at, 1) if picture and status == "stopped" else None
        return CameraState(status=status, stopped_seconds=stopped)

    def take(self, jpeg: bytes, sender: str) -> bool:
        """Show a picture in the whole hall, unless it is frozen. Return whether it is shown."""
        picture = Picture(jpeg, sender, monotonic())
        with self._intake_lock:
            self._intake.require_room(picture, self._newest)
        require_jpeg(jpeg)
        with self._intake_lock:
            moving = self._intake.is_moving(picture)
        if moving:
            self._loop.call_soon_threadsafe(self._share, picture)
        return moving

    def switch_off(self) -> None:
        self._loop.call_soon_threadsafe(self._share, None)

    def live_jpeg(self) -> bytes | None:
        picture = self._newest
        return picture.jpeg if picture and status_of(picture, monotonic()) == "live" else None

    def write_soon(self, file: Path, jpeg: bytes) -> None:
        """Write a still on a thread of its own, so that no ball waits for the disk."""
        self._disk.submit(stills.write, file, jpeg)

    def ask(self, viewer: Viewer) -> None:
        self._asking[viewer] = None
        if viewer.sent is not self._newest and self.live_jpeg():
            self._answer(viewer)

    def leave(self, viewer: Viewer) -> None:
        self._asking.pop(viewer, None)

    def close(self) -> None:
        self._disk.shutdown()

    def _answer(self, viewer: Viewer) -> None:
        if viewer.write_now(self._wire):
            viewer.sent = self._newest
            del self._asking[viewer]

    def _show(self, picture: Picture | None) -> None:
        self._newest = picture
        if picture:
            self._wire = on_the_wire(picture.jpeg)
            for viewer in list(self._asking):
                self._answer(viewer)

    def _share(self, picture: Picture | None) -> None:
        self._show(picture)
        jpeg, sender = (picture.jpeg, picture.sender) if picture else (b"", "")
        self._live.post_newest(type="camera", jpeg=jpeg, sender=sender)

    def _heard(self, message: Message) -> None:
        jpeg = message["jpeg"]
        self._show(Picture(jpeg, message["sender"], monotonic()) if jpeg else None)


_camera: Camera | None = None


@asynccontextmanager
async def serving_camera(live: Live) -> AsyncIterator[None]:
    global _camera
    camera = _camera = Camera(live)
    try:
        yield
    finally:
        _camera = None
        await asyncio.to_thread(camera.close)


def current() -> Camera | None:
    """Return the camera, or None in a command or a Celery worker, which serves no sockets."""
    return _camera
