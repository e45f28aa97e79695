"""This module keeps guests' connections from using up the files that a process may have open.

Two fifths of those files are for connections of HTTP, and two fifths for websockets. The rest are
for staff, the monitors and the database.
"""

import asyncio
import sys
from dataclasses import dataclass

from core.network.askers import Asker, AskerKind
from core.network.crowding import Places

# This names an ASGI extension, whose "line" is the request's `Line`.
LINE = "bingohall.line"
MOST_FILES = 10_000

_open: Places[asyncio.Transport] = Places()


def files_allowed() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


def most_connections() -> int:
    return min(files_allowed(), MOST_FILES) * 2 // 5


def arrived(transport: asyncio.Transport) -> None:
    """Count a connection under its address. If that is one too many, drop a greedy owner's."""
    peer = transport.get_extra_info("peername")
    _open.take(transport, str(peer[0]) if peer else "")
    if len(_open) > most_connections():
        oldest, _ = _open.greediest()
        left(oldest)
        oldest.abort()


def left(transport: asyncio.Transport) -> None:
    _open.give_up(transport)


@dataclass(frozen=True)
class Line:
    """A line is the connection that a request came on."""

    transport: asyncio.Transport

    def belongs_to(self, asker: Asker) -> None:
        if asker.kind is AskerKind.STAFF:
            self.keep()
        else:
            self.count_under(asker.name)

    def keep(self) -> None:
        """Stop counting this connection, so that it is never dropped to make room."""
        left(self.transport)

    def count_under(self, owner: str) -> None:
        if not self.transport.is_closing():
            _open.take(self.transport, owner)
