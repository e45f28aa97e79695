"""These ASGI extensions give a quick way to send the same message to a thousand websockets.

Through plain ASGI, each socket's message wakes a task and is framed anew. That doubles the time of
a broadcast.
"""

from collections.abc import Callable

from websockets.frames import Frame, Opcode

# This extension's "write" takes what `on_the_wire` gives, and says whether there was room.
WRITE_NOW = "bingohall.write_now"
WriteNow = Callable[[bytes], bool]
# This extension's "listen" takes a function that is offered each text message before ASGI is, and
# says whether it took it.
HEAR_NOW = "bingohall.hear_now"
HearNow = Callable[[bytes], bool]


def on_the_wire(message: str | bytes) -> bytes:
    """Frame a message once for every socket.

    The bytes are the same for all, since a server masks nothing and this one compresses nothing.
    """
    if isinstance(message, bytes):
        return Frame(Opcode.BINARY, message).serialize(mask=False)
    return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
