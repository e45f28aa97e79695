"""These subclasses of uvicorn's protocols and server are the only code that uses its internals.

ASGI has no way to write one ready frame to a thousand sockets, to drop a greedy guest's connection,
or to choose a certificate by the address that was called. So pyproject.toml holds uvicorn to one
feature release: read this file against its source before raising that bound.
"""

import asyncio
import socket
import sys
from collections.abc import Callable

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from bingohall.https.port import HttpsPort
from bingohall.server.ports import serve_plainly
from core.network import connections
from core.network.sockets import HEAR_NOW, WRITE_NOW, HearNow

LONGEST_HEAD = 128 * 1024
# A screen says little: a press of Daub is at most 400 bytes.
SOCKET_BYTES_AT_ONCE = 16 * 1024
SOCKET_BYTES_A_SECOND = 2 * 1024


class Connection(HttpToolsProtocol):
    """This HTTP connection is counted, and is dropped if its headers never end."""

    _head_bytes: int | None = 0  # None while a body is arriving.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        connections.arrived(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        connections.left(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > LONGEST_HEAD:  # The parser would keep all that it is sent.
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self.scope.setdefault("extensions", {})[connections.LINE] = {
            "line": connections.Line(self.transport)
        }
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()


class Socket(WebSocketsSansIOProtocol):
    """This websocket offers the ASGI extensions of `core.network.sockets`.

    It is closed if it sends too much, because each frame, even a ping, costs the loop some time.
    """

    _hear: HearNow | None = None
    _allowance: float = SOCKET_BYTES_AT_ONCE
    _heard_at = 0.0

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated:
            now = self.loop.time()
            earned = (now - self._heard_at) * SOCKET_BYTES_A_SECOND
            room = min(self._allowance + earned, SOCKET_BYTES_AT_ONCE)
            self._allowance, self._heard_at = room - len(data), now
            if self._allowance < 0:
                # What fits is still read, so that a message that is too long gets its own code.
                super().data_received(data[: max(0, int(room))])
                self.transport.close()
                return
        super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WRITE_NOW] = {"write": self._write_now}
            self.scope["extensions"][HEAR_NOW] = {"listen": self._listen}
            self.scope["extensions"][connections.LINE] = {"line": connections.Line(self.transport)}

    def connection_lost(self, exc: Exception | None) -> None:
        connections.left(self.transport)
        super().connection_lost(exc)

    def handle_text(self, event: Frame) -> None:
        if not (event.fin and self._hear and self._hear(bytes(event.data))):
            super().handle_text(event)

    def _listen(self, hear: HearNow) -> None:
        self._hear = hear

    def _write_now(self, wire: bytes) -> bool:
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(wire)
        return True


class ServerWithHttps(uvicorn.Server):
    """This server also takes the connections of an HTTPS port, and says when it is ready."""

    accepts_for_itself = sys.platform == "win32"

    def __init__(
        self, config: uvicorn.Config, on_ready: Callable[[], object], https: HttpsPort | None
    ) -> None:
        super().__init__(config)
        self._on_ready = on_ready
        self._https = https
        self._accepting: list[asyncio.Task[None]] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        own = (sockets or []) if self.accepts_for_itself else []
        await super().startup([] if own else sockets)
        if self.started:
            ports = [serve_plainly(each, self._new_protocol) for each in own]
            if self._https:
                ports.append(self._https.serve(self._new_protocol))
            self._accepting = [asyncio.create_task(port) for port in ports]
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for port in self._accepting:
            port.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await super().shutdown(sockets)

    def _new_protocol(self) -> asyncio.Protocol:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return protocol(self.config, self.server_state, self.lifespan.state)
