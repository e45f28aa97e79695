"""The server's websockets, with a short way to send the same message to a thousand of them.

Through ASGI, each socket's message wakes a task and is framed anew. That doubles a broadcast.
"""

from collections.abc import Callable

from websockets.frames import Frame, Opcode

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
