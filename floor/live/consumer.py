"""The public websocket. It delivers snapshots, and passes on what paired devices say."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.http import is_same_domain

from floor.live import process
from floor.live.devices import DeviceSocket
from floor.live.hub import Writer
from hall.sockets import HEAR_NOW, WRITE_NOW

LONGEST_NAME = 40
RECONNECT = 1012
TRY_AGAIN_LATER = 1013


def origin_is_ours(headers: dict[bytes, bytes]) -> bool:
    """Browsers name the page's origin; another program names none, and may listen."""
    if b"origin" not in headers:
        return True
    try:
        origin = urlsplit(headers[b"origin"].decode("latin1").lower())
    except ValueError:
        return False
    trusted = [urlsplit(each) for each in settings.CSRF_TRUSTED_ORIGINS]
    return origin.netloc == headers.get(b"host", b"?").decode("latin1").lower() or any(
        origin.scheme == each.scheme and is_same_domain(origin.netloc, each.netloc.lstrip("*"))
        for each in trusted
    )


def screen_name(query: bytes) -> str:
    name = parse_qs(query.decode("latin1")).get("screen", [""])[0]
    return "".join(filter(str.isprintable, name)).strip()[:LONGEST_NAME]


class HallConsumer(AsyncWebsocketConsumer):
    _writing: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread for each message, to tidy database connections.
        if message["type"] == "websocket.connect":
            await self.connect()
        elif message["type"] == "websocket.disconnect":
            await self.websocket_disconnect(message)

    async def connect(self) -> None:
        live = process.current()
        if live is None or not origin_is_ours(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        if len(live.hub.writers) >= settings.MAX_SOCKETS:
            await self.close(TRY_AGAIN_LATER, "The hall has too many screens connected.")
            return
        name = screen_name(self.scope["query_string"])
        write_now = self.scope.get("extensions", {}).get(WRITE_NOW, {}).get("write")
        writer = Writer(live.hub, self._send_text, name, write_now)
        live.join(writer)
        if listen := self.scope.get("extensions", {}).get(HEAR_NOW, {}).get("listen"):
            listen(DeviceSocket(live.devices, writer.answer).hear)
        self._writing = asyncio.create_task(self._write(writer))
        self._writing.add_done_callback(lambda _task: live.leave(writer))

    async def disconnect(self, code: int) -> None:
        if self._writing:
            self._writing.cancel()

    async def _send_text(self, text: str) -> None:
        await self.base_send({"type": "websocket.send", "text": text})

    async def _write(self, writer: Writer) -> None:
        # The server raises one of these when the socket closes in the middle of a send.
        with suppress(OSError, RuntimeError):
            await writer.run()
            await self.close(RECONNECT, "The hall was restored.")
