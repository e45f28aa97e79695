"""This module serves the HTTPS port, with a certificate for the name or address that was called."""

import asyncio
import logging
import socket
import ssl
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from bingohall.https.authority import authorities, authority_for
from bingohall.server.ports import NewProtocol, arrivals
from core import clock
from core.network.crowding import Places
from hall.web.names import OwnNames, is_address

logger = logging.getLogger(__name__)

RENEW_AFTER = timedelta(days=30)
HANDSHAKE_SECONDS = 10
HANDSHAKES_AT_ONCE = 200
# A handshake takes the event loop's time, so one machine's are spaced out.
HANDSHAKE_GAP_SECONDS = 0.01


class Certificates:
    """This holds the server's certificates.

    They are issued again once the date has moved a month either way, so that none runs out.
    """

    def __init__(self, own: OwnNames) -> None:
        self._own = own
        self._issuing = asyncio.Lock()
        self._contexts: dict[str, ssl.SSLContext] = {}
        self._issued_at = datetime.min.replace(tzinfo=UTC)

    async def for_address(self, address: str) -> ssl.SSLContext:
        if not await self._own.has(address):
            # Through a container's or a router's forwarding, the station used another address.
            address = next(filter(is_address, self._own.names))
        async with self._issuing:
            # While the PC's clock is in doubt, the hall's own time is the nearer to a station's.
            now = clock.now()
            due = abs(now - self._issued_at) > RENEW_AFTER
            names = [name for name in self._own.names if not is_address(name)]
            if due or not self._contexts.keys() >= {address, *names}:
                await asyncio.to_thread(self._issue, [address, *names], now)
        return self._contexts[address]

    def _issue(self, needed: list[str], now: datetime) -> None:
        for name in needed:
            authority_for(name, self._own.names)
        contexts: dict[str, ssl.SSLContext] = {}
        for authority in reversed(authorities()):
            context = authority.server_context(now)
            context.sni_callback = self._choose_by_name
            contexts |= dict.fromkeys(authority.names, context)
        self._contexts, self._issued_at = contexts, now

    def _choose_by_name(self, connection: Any, name: str | None, _context: object) -> None:
        if name and (context := self._contexts.get(name.lower())):
            connection.context = context


class HttpsPort:
    def __init__(self, listening: socket.socket, own: OwnNames) -> None:
        self._socket = listening
        self._certificates = Certificates(own)
        self._handshakes: Places[asyncio.Task[None]] = Places()

    async def serve(self, new_protocol: NewProtocol) -> None:
        """Accept connections until cancelled."""
        async with asyncio.TaskGroup() as greetings:
            async for connection, peer in arrivals(self._socket):
                wait = self._handshakes.held_by(peer) * HANDSHAKE_GAP_SECONDS
                greeting = greetings.create_task(self._greet(connection, wait, new_protocol))
                greeting.add_done_callback(self._handshakes.give_up)
                self._handshakes.take(greeting, peer)
                if len(self._handshakes) > HANDSHAKES_AT_ONCE:
                    oldest, _ = self._handshakes.greediest()
                    self._handshakes.give_up(oldest)
                    oldest.cancel()

    async def _greet(
        self, connection: socket.socket, wait: float, new_protocol: NewProtocol
    ) -> None:
        with ExitStack() as unless_handed_over:
            unless_handed_over.enter_context(connection)
            await asyncio.sleep(wait)
            try:
                context = await self._certificates.for_address(connection.getsockname()[0])
            except Exception:
                logger.exception("The hall's certificate cannot be issued")
                return
            unless_handed_over.pop_all()
        # A station that does not trust the hall yet breaks off here. No failure may close the port.
        with suppress(Exception):
            await asyncio.get_running_loop().connect_accepted_socket(
                new_protocol, connection, ssl=context, ssl_handshake_timeout=HANDSHAKE_SECONDS
            )
