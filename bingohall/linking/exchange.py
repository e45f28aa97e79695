"""The exchange passes messages between the database and the lines that are open to other halls."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

from django.db import Error, connection
from django.db.models import QuerySet

from core.errors import Refusal
from core.prepared import prepared
from links.joining.messages import TOPIC
from links.wire.inbox import Arrival, receive
from links.wire.line import Line
from links.wire.models import EVERY_HALL, Outgoing
from links.wire.protocol import CAUGHT_UP, Farewell, Heading, raise_if_farewell
from links.wire.resuming import Parcel, backlog, parcel_of

P = ParamSpec("P")
R = TypeVar("R")

# A link's id and the number of the hall at the other end.
Place = tuple[int, int]


class Worker:
    """This is one thread for work on the database, which the event loop may not do."""

    def __init__(self, name: str) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._used = False

    def __call__(
        self, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs
    ) -> "asyncio.Future[R]":
        def run() -> R:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise

        self._used = True
        return asyncio.get_running_loop().run_in_executor(self._pool, run)

    async def close(self) -> None:
        if self._used:
            await self(lambda: connection.close())
        self._pool.shutdown(wait=False)


@dataclass
class Peer:
    """This is another hall, on a line whose key has been accepted."""

    place: Place
    line: Line
    key_hash: str = ""
    caught_up: bool = False
    dismissed: bool = False
    # What is written while its backlog is being read waits here, to keep the order.
    held: list[Parcel] | None = field(default_factory=list)

    def post(self, parcel: Parcel) -> None:
        if self.held is None:
            self.line.write(parcel.frame, parcel.topic)
        else:
            self.held.append(parcel)

    def dismiss(self, refusal: Refusal) -> None:
        self.dismissed = True
        self.line.close(Farewell.of(refusal).model_dump_json().encode())


@prepared
def _written_after(number: int) -> QuerySet[Outgoing]:
    return Outgoing.objects.filter(number__gt=number).order_by("number", "id")


class Exchange:
    def __init__(self, stir: Callable[[], None]) -> None:
        self.peers: dict[Place, Peer] = {}
        self.troubles: dict[Place, str] = {}
        # Every hall's messages are stored by one thread, which takes the halls in turn.
        self.store = Worker("link-store")
        self.stir = stir
        self.collected = 0
        self._collecting = threading.Lock()
        self._loop = asyncio.get_running_loop()

    def collect(self) -> None:
        """Send what has been written since the last time. Any thread but the loop's may call this.

        It reads the outbox, and is not handed a message, so that it never passes over one that
        another process wrote.
        """
        with self._collecting:
            if parcels := [parcel_of(row) for row in _written_after(self.collected)]:
                self.collected = parcels[-1].number
                self._loop.call_soon_threadsafe(self._post, parcels)

    def _post(self, parcels: list[Parcel]) -> None:
        for parcel in parcels:
            for (link_id, hall), peer in self.peers.items():
                if link_id == parcel.link_id and parcel.to in (EVERY_HALL, hall):
                    peer.post(parcel)
            if parcel.topic == TOPIC:
                self.stir()

    def note_trouble(self, place: Place, words: str) -> None:
        self.troubles[place] = words
        self.stir()

    async def converse(
        self, peer: Peer, since: int, count: Callable[[], None] | None = None
    ) -> None:
        """Exchange messages until the line fails. `count` is called for each that comes."""
        if earlier := self.peers.get(peer.place):
            earlier.dismiss(Refusal("replaced", "Another PC has connected with this hall's key."))
        self.peers[peer.place] = peer
        self.stir()
        try:
            await self._send_backlog(peer, since)
            while True:
                text = await peer.line.read()
                if peer.dismissed:
                    return
                if count:
                    count()
                await self._take(peer, text)
        finally:
            if self.peers.get(peer.place) is peer:
                del self.peers[peer.place]
            self.stir()

    async def _send_backlog(self, peer: Peer, since: int) -> None:
        parcels = await self.store(backlog, *peer.place, since)
        newest = parcels[-1].number if parcels else 0
        parcels += [parcel for parcel in peer.held or () if parcel.number > newest]
        peer.held = None
        for parcel in parcels:
            peer.post(parcel)
        peer.line.write(CAUGHT_UP.encode(), "caught up")

    async def _take(self, peer: Peer, text: str) -> None:
        if text == CAUGHT_UP:
            # Only now is it present, so that no ball goes before a shout that it had waiting.
            peer.caught_up = True
            self.note_trouble(peer.place, "")
            return
        first, _, body = (text if peer.key_hash else raise_if_farewell(text)).partition("\n")
        heading = Heading.model_validate_json(first)
        arrival = Arrival(*peer.place, heading.topic, heading.number, heading.written, body)
        await self.store(receive, arrival)
