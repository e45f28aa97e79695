"""A line is one websocket between two halls. Only the event loop may use it.

It drives the `websockets` library's protocol itself. That library's own server cannot limit
connections that have yet to finish TLS, and its client speaks before a pin can be checked.
"""

import asyncio
from collections import deque
from http import HTTPStatus
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.server import ServerProtocol
from websockets.uri import parse_uri

from links.joining.certificates import member_context, pin_shown_by
from links.joining.rules import split_address
from links.wire.protocol import (
    MOST_BYTES_FROM_HOST,
    MOST_BYTES_FROM_MEMBER,
    MOST_BYTES_TO_GREET,
    PATH,
)

BEAT_SECONDS = 1.0
# Beats are counted, not seconds, so that a hall which was itself held up does not blame the other.
MOST_SILENT_BEATS = 5
MOST_PINGS_A_BEAT = 200
MOST_UNREAD = 16
MOST_HELD = 2 * MOST_BYTES_FROM_HOST
GREETING_SECONDS = 8
CLOSING_SECONDS = 2
HEADING_BYTES = 200
NOTHING_HERE = "This port is for linked halls.\n"


class WrongHost(Exception):
    pass


class Line(asyncio.Protocol):
    def __init__(self, websocket: ClientProtocol | ServerProtocol) -> None:
        self._websocket = websocket
        self._transport: asyncio.Transport | None = None
        self._stranger_bytes = (
            MOST_BYTES_TO_GREET if isinstance(websocket, ServerProtocol) else None
        )
        self._unread: deque[bytes] = deque()
        self._unsent: dict[str, bytes] = {}
        self._stirred = asyncio.Event()
        self._full = self._paused = self._parting = self._cut = False
        self._silent_beats = self._pings = 0

    @classmethod
    def from_a_stranger(cls) -> "Line":
        return cls(ServerProtocol(max_size=MOST_BYTES_FROM_MEMBER + HEADING_BYTES))

    @classmethod
    async def dial(cls, address: str, pin: str) -> "Line":
        """Connect to a host. Nothing is said until it has shown the pinned certificate."""
        host, port = split_address(address)
        uri = parse_uri(f"wss://{address}{PATH}")
        websocket = ClientProtocol(uri, max_size=MOST_BYTES_FROM_HOST + HEADING_BYTES)
        transport, line = await asyncio.get_running_loop().create_connection(
            lambda: cls(websocket), host, port or 0, ssl=member_context()
        )
        try:
            if pin_shown_by(transport.get_extra_info("ssl_object")) != pin:
                raise WrongHost
            websocket.send_request(websocket.connect())
            line._flush()
            while websocket.state is State.CONNECTING:
                await line._stirring()
        except BaseException:
            line.cut()
            raise
        return line

    def trust(self) -> None:
        """Lift the limit on what a stranger may send."""
        self._stranger_bytes = None

    async def read(self) -> str:
        """Return the next message, or raise ConnectionError once the line is cut."""
        while not self._unread:
            if self._paused and self._transport and not self._cut:
                self._paused = False
                self._transport.resume_reading()
            await self._stirring()
        return self._unread.popleft().decode()

    def write(self, message: bytes, topic: str = "") -> None:
        """Send a message. For a stalled hall, only the newest on each topic is kept waiting."""
        self._unsent.pop(topic, None)
        self._unsent[topic] = message
        self._send_what_fits()

    def close(self, last_words: bytes = b"") -> None:
        """Cut the line: at once, or shortly if there are last words to be heard."""
        if last_words:
            self.write(last_words, "farewell")
            self._parting = True
        if not self._parting:
            self.cut()
        if self._is_open:
            self._websocket.send_close()
            self._flush()
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, self.cut)

    def cut(self) -> None:
        self._cut = True
        self._stirred.set()
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._cut:
            self._transport.abort()
        asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self.cut()

    def pause_writing(self) -> None:
        self._full = True

    def resume_writing(self) -> None:
        self._full = False
        self._send_what_fits()

    def data_received(self, data: bytes) -> None:
        self._silent_beats = 0
        if self._stranger_bytes is not None:
            self._stranger_bytes -= len(data)
            if self._stranger_bytes < 0:
                self.cut()
        if self._cut:
            return
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            self._take(event)
        self._flush()
        if len(self._unread) > MOST_UNREAD and self._transport and not (self._paused or self._cut):
            self._paused = True
            self._transport.pause_reading()

    def _take(self, event: Event) -> None:
        websocket = self._websocket
        if isinstance(event, Request) and isinstance(websocket, ServerProtocol):
            if event.path == PATH:
                websocket.send_response(websocket.accept(event))
            else:
                websocket.send_response(websocket.reject(HTTPStatus.NOT_FOUND, NOTHING_HERE))
        elif not isinstance(event, Frame):
            self._stirred.set()
        elif event.opcode is Opcode.TEXT and event.fin:
            self._unread.append(bytes(event.data))
            self._stirred.set()
        elif event.opcode in (Opcode.PING, Opcode.PONG) and self._pings < MOST_PINGS_A_BEAT:
            self._pings += 1
        elif event.opcode is not Opcode.CLOSE:
            self.cut()

    @property
    def _is_open(self) -> bool:
        return self._websocket.state is State.OPEN and not self._cut

    async def _stirring(self) -> None:
        if self._cut or self._websocket.handshake_exc or self._websocket.close_rcvd:
            raise ConnectionError
        self._stirred.clear()
        await self._stirred.wait()

    def _send_what_fits(self) -> None:
        while self._unsent and self._is_open and not self._full:
            self._websocket.send_text(self._unsent.pop(next(iter(self._unsent))))
            self._flush()

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if self._cut or not self._transport:
                return
            if data:
                self._transport.write(data)
            else:
                self._transport.close()
                self._stirred.set()
        # A hall that asks for answers and reads none would otherwise fill this one's memory.
        if self._full and self._transport and self._transport.get_write_buffer_size() > MOST_HELD:
            self.cut()

    def _beat(self) -> None:
        self._pings = 0
        self._silent_beats += not self._paused
        if self._silent_beats >= MOST_SILENT_BEATS:
            self.cut()
        if self._is_open:
            self._websocket.send_ping(b"")
            self._flush()
        if not self._cut:
            asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
