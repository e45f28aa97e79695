"""This is the public websocket. It delivers snapshots, and passes on what paired devices say."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.http import is_same_domain

from core.network.askers import ASKER, Asker, AskerKind
from core.network.connections import LINE
from core.network.sockets import HEAR_NOW, WRITE_NOW
from floor.live import process
from floor.live.hub import Writer
from floor.live.roster import Station
from floor.live.seats import Seat
from hall.web.arrival import ARRIVAL, Arrival

LONGEST_NAME = 40
RECONNECT = 1012
TRY_AGAIN_LATER = 1013
NO_ROOM = "The hall has too many screens connected."


def origin_is_ours(headers: dict[bytes, bytes]) -> bool:
    """Tell whether the socket may listen.

    A browser must name one of the hall's own pages as its origin. Other programs name no origin,
    and are let in.
    """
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


def _given(query: bytes, key: str) -> str:
    text = parse_qs(query.decode("latin1")).get(key, [""])[0]
    return "".join(filter(str.isprintable, text)).strip()[:LONGEST_NAME]


def _station(scope: Any) -> Station | None:
    query = scope["query_string"]
    if scope[ASKER].kind is AskerKind.STAFF and (page := _given(query, "station")):
        return Station(page, _given(query, "staff"), scope["client"][0])
    return None


class HallConsumer(AsyncWebsocketConsumer):
    _writing: asyncio.Task[None] | None = None
    _closing: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread for each message, to tidy database connections.
        if message["type"] == "websocket.connect":
            await self.connect()
        elif message["type"] == "websocket.disconnect":
            await self.disconnect(message["code"])
            raise StopConsumer

    async def connect(self) -> None:
        live = process.current()
        if live is None or not origin_is_ours(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        asker: Asker = self.scope[ASKER]
        name = _given(self.scope["query_string"], "screen")
        seat = Seat(turn_out=self._turn_out)
        if not live.seats.take(seat, asker, name):
            await self.close(TRY_AGAIN_LATER, NO_ROOM)
            return
        name = live.seats.believed_name(asker, name)
        extensions = self.scope["extensions"]
        line = extensions[LINE]["line"]
        line.keep()
        writer = Writer(live.hub, self._send_text, name, extensions[WRITE_NOW]["write"])
        live.join(writer, first=not live.seats.is_shared(seat), station=_station(self.scope))

        def leave(_task: object) -> None:
            live.seats.give_up(seat)
            live.leave(writer)
            # It holds a file until it has closed, which a guest need not hurry.
            line.count_under(asker.name)

        hear = live.listener(
            answer=writer.answer,
            paired=partial(live.seats.pair, seat),
            in_clear=self.scope.get(ARRIVAL, Arrival()).in_clear,
        )
        extensions[HEAR_NOW]["listen"](hear)
        self._writing = asyncio.create_task(self._write(writer))
        self._writing.add_done_callback(leave)

    def _turn_out(self) -> None:
        """Give this socket's seat to one with a better right."""
        if self._writing:
            self._writing.cancel()
        self._closing = asyncio.create_task(self._close_for_want_of_room())

    async def _close_for_want_of_room(self) -> None:
        with suppress(OSError, RuntimeError):
            await self.close(TRY_AGAIN_LATER, NO_ROOM)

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
