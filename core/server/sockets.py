"""The server's websockets, with a short way to send the same message to a thousand of them.

Through ASGI, each socket's message wakes a task and is framed anew. That doubles a broadcast.
"""

from collections.abc import Callable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from core.server import connections

# An ASGI extension. Its "write" takes what `on_the_wire` gives, and says whether there was room.
WRITE_NOW = "bingohall.write_now"
WriteNow = Callable[[bytes], bool]
# Another. Its "listen" takes a function that is offered each text message before ASGI is, and says
# whether it took it.
HEAR_NOW = "bingohall.hear_now"
HearNow = Callable[[bytes], bool]


def on_the_wire(text: str) -> bytes:
    """The same for every socket, since a server masks nothing and this one compresses nothing."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class Socket(WebSocketsSansIOProtocol):
    _hear: HearNow | None = None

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
