"""This is the camera's public websocket. It answers each "next" with one JPEG."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from core.network.askers import ASKER, Asker, AskerKind
from core.network.connections import LINE, files_allowed
from core.network.sockets import HEAR_NOW, WRITE_NOW
from floor.camera import live
from floor.live.consumer import TRY_AGAIN_LATER, origin_is_ours
from floor.live.seats import Seat, squeeze_in

# Each takes some 3 Mbit/s, so guests must not be able to have as many as they like.
MOST_VIEWERS = 50
NO_ROOM = "Too many screens are showing the camera."


class CameraConsumer(AsyncWebsocketConsumer):
    _seated: tuple[live.Camera, Seat, live.Viewer] | None = None
    _closing: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread for each message, to tidy database connections.
        if message["type"] == "websocket.connect":
            await self.connect()
        elif message["type"] == "websocket.disconnect":
            self._leave()
            raise StopConsumer

    async def connect(self) -> None:
        camera = live.current()
        if camera is None or not origin_is_ours(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        asker: Asker = self.scope[ASKER]
        seat, most = Seat(turn_out=self._turn_out), min(MOST_VIEWERS, files_allowed() // 20)
        if asker.kind is not AskerKind.STAFF and not squeeze_in(
            camera.seats, most, seat, asker.name
        ):
            await self._close_for_want_of_room()
            return
        extensions = self.scope["extensions"]
        self._seated = camera, seat, live.Viewer(extensions[WRITE_NOW]["write"])
        extensions[LINE]["line"].keep()
        extensions[HEAR_NOW]["listen"](self._hear)

    def _hear(self, message: bytes) -> bool:
        if self._seated and message == b"next":
            camera, _seat, viewer = self._seated
            camera.ask(viewer)
        return True

    def _leave(self) -> None:
        if self._seated:
            (camera, seat, viewer), self._seated = self._seated, None
            camera.seats.give_up(seat)
            camera.leave(viewer)
            # It holds a file until it has closed, which a guest need not hurry.
            self.scope["extensions"][LINE]["line"].count_under(self.scope[ASKER].name)

    def _turn_out(self) -> None:
        self._leave()
        self._closing = asyncio.create_task(self._close_for_want_of_room())

    async def _close_for_want_of_room(self) -> None:
        with suppress(OSError, RuntimeError):
            await self.close(TRY_AGAIN_LATER, NO_ROOM)
