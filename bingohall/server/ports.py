"""This module takes a port, and keeps taking its connections whatever a client does."""

import asyncio
import errno
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, suppress
from typing import Any

BACKLOG = 2048
PAUSE_SECONDS = 0.1
_OUT_OF_ROOM = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)

NewProtocol = Callable[[], asyncio.BaseProtocol]


def take_port(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if sys.platform == "win32":
        with ExitStack() as unless_bound:
            listening = unless_bound.enter_context(socket.socket(family))
            # Otherwise another program could take one of this PC's addresses from under the hall.
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            listening.bind((host, port))
            listening.listen(BACKLOG)
            unless_bound.pop_all()
        return listening
    return socket.create_server((host, port), family=family, backlog=BACKLOG)


def is_in_use(error: OSError) -> bool:
    """Say whether a port was refused as taken. Windows calls one that is held alone forbidden."""
    held_alone = sys.platform == "win32" and isinstance(error, PermissionError)
    return held_alone or error.errno == errno.EADDRINUSE


async def arrivals(listening: socket.socket) -> AsyncIterator[tuple[socket.socket, str]]:
    """Yield each new connection with its client's address, until cancelled."""
    loop = asyncio.get_running_loop()
    listening.setblocking(False)
    while True:
        pause = 0.0
        try:
            connection, (peer, *_) = await loop.sock_accept(listening)
        except OSError as error:
            if error.errno in _OUT_OF_ROOM:  # Otherwise the client has gone, and the next waits.
                pause = PAUSE_SECONDS
        else:
            yield connection, peer
        await asyncio.sleep(pause)  # Accepting does not yield while clients are waiting.


def _log_unless_a_client_left(loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
    """Keep out of the log the second report that asyncio makes of each failed accept."""
    if not (isinstance(fault.get("exception"), OSError) and "accept" in repr(fault.get("future"))):
        loop.default_exception_handler(fault)


async def serve_plainly(listening: socket.socket, new_protocol: NewProtocol) -> None:
    """Stand in for asyncio's server, which on Windows closes its port after a failed accept."""
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_log_unless_a_client_left)

    async def greet(connection: socket.socket) -> None:
        with suppress(Exception):  # No client's failure may close the port.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(new_protocol, connection)

    async with asyncio.TaskGroup() as greetings:
        async for connection, _peer in arrivals(listening):
            greetings.create_task(greet(connection))
