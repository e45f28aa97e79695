"""This module serves a host's port, which is open to the internet and carries only its links."""

import asyncio
import logging
import socket
import ssl
from collections import OrderedDict
from collections.abc import Hashable
from time import monotonic

from bingohall.linking.exchange import Exchange, Peer, Worker
from bingohall.server.ports import arrivals
from core.errors import Refusal, TooFast
from core.network.crowding import Places
from hall.staff.credentials import hash_token
from links.joining.services.admitting import Unknown, answer_invited, holder_of, releases_differ
from links.wire import protocol
from links.wire.line import GREETING_SECONDS, Line
from links.wire.protocol import Farewell, Hello, Welcome
from links.wire.resuming import last_heard, start_again_with, was_written_here

logger = logging.getLogger(__name__)

STRANGERS_AT_ONCE = 64
MOST_REMEMBERED = 10_000
# Each is so many at once, and then so many a second.
CALLS = (100, 20)
WRONG_TRIES = (10, 0.1)
MESSAGES = (300, 50)


class Allowance:
    """This lets each owner do a thing `burst` times at once, and then so often a second."""

    def __init__(self, burst: int, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._spent: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def _owed_by(self, owner: Hashable) -> float:
        owed, at = self._spent.get(owner, (0.0, monotonic()))
        return max(owed - (monotonic() - at) * self._a_second, 0)

    def is_spent(self, owner: Hashable) -> bool:
        return self._owed_by(owner) + 1 > self._burst

    def spend(self, owner: Hashable) -> bool:
        """Count one, and say whether it was allowed."""
        if self.is_spent(owner):
            return False
        self._spent[owner] = (self._owed_by(owner) + 1, monotonic())
        self._spent.move_to_end(owner)
        if len(self._spent) > MOST_REMEMBERED:
            self._spent.popitem(last=False)
        return True


class Port:
    def __init__(self, exchange: Exchange, door: Worker) -> None:
        self.key_hashes: set[str] = set()
        self._exchange = exchange
        # Strangers have a thread of their own, so that no number of them holds up a game.
        self._door = door
        self._strangers: Places[asyncio.Task[None]] = Places()
        self._calls = Allowance(*CALLS)
        self._wrong_tries = Allowance(*WRONG_TRIES)
        self._messages = Allowance(*MESSAGES)

    async def serve(self, listening: socket.socket, tls: ssl.SSLContext) -> None:
        """Accept connections until cancelled."""
        async with asyncio.TaskGroup() as calls:
            async for connection, address in arrivals(listening):
                if not self._calls.spend(address):
                    connection.close()
                    continue
                call = calls.create_task(self._answer(connection, address, tls))
                call.add_done_callback(self._strangers.give_up)
                self._strangers.take(call, address)
                if len(self._strangers) > STRANGERS_AT_ONCE:
                    oldest, _ = self._strangers.greediest()
                    self._strangers.give_up(oldest)
                    oldest.cancel()

    async def _answer(self, connection: socket.socket, address: str, tls: ssl.SSLContext) -> None:
        line, last_words = Line.from_a_stranger(), b""
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                loop = asyncio.get_running_loop()
                await loop.connect_accepted_socket(lambda: line, connection, ssl=tls)
                hello = Hello.model_validate_json(await line.read())
            last_words = await self._attend(line, hello, address)
        except Refusal as refusal:
            if isinstance(refusal, Unknown):
                self._wrong_tries.spend(address)
            last_words = Farewell.of(refusal).model_dump_json().encode()
        except (OSError, ValueError):
            pass  # It has gone, or is no hall.
        except Exception:
            logger.exception("The line to a linked hall failed")
        finally:
            line.close(last_words)

    async def _attend(self, line: Line, hello: Hello, address: str) -> bytes:
        # A member is never shut out by wrong tries from an address that it shares.
        key_hash = hash_token(hello.key)
        if self._wrong_tries.is_spent(address) and key_hash not in self.key_hashes:
            raise TooFast("too_many_tries", "The host has had too many wrong codes. Wait a minute.")
        if hello.purpose != "play":
            return (await self._door(answer_invited, hello)).model_dump_json().encode()
        hall = await self._door(holder_of, hello.key)
        peer = Peer((hall.link_id, hall.number), line, key_hash)
        if hello.protocol != protocol.PROTOCOL:
            ours, theirs = releases_differ(hello.protocol, hall.name)
            self._exchange.note_trouble(peer.place, ours)
            raise Refusal("releases_differ", theirs)
        line.trust()
        if call := asyncio.current_task():
            self._strangers.give_up(call)
        await self._converse(peer, hello)
        return b""

    async def _converse(self, peer: Peer, hello: Hello) -> None:
        store, (link_id, hall) = self._exchange.store, peer.place

        def count() -> None:
            if not self._messages.spend(peer.place):
                raise TooFast("too_fast", "This hall sent the host too much at once.")

        count()
        restored = not await store(was_written_here, hello.heard)
        welcome = Welcome(heard=await store(last_heard, link_id, hall), restored=restored)
        peer.line.write(welcome.model_dump_json().encode())
        async with asyncio.timeout(GREETING_SECONDS):
            answer = Welcome.model_validate_json(await peer.line.read())
        if answer.restored:
            await store(start_again_with, link_id=link_id, hall=hall)
        await self._exchange.converse(peer, 0 if restored else hello.heard.number, count)
