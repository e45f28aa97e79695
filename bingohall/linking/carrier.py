"""The carrier keeps a host's port and a member's calls as the database says they should be.

Of several web processes, one carries. The others tell it over Redis when they have written.
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import connection

from bingohall.linking.dialling import Dialler, Host
from bingohall.linking.duties import Duties, read_duties
from bingohall.linking.exchange import Exchange, Peer, Worker
from bingohall.linking.port import Port
from bingohall.server import last_start
from bingohall.server.ports import is_in_use, take_port
from core.database.only_server import has_the_duty
from core.errors import Refusal
from floor.live.process import Live
from hall.details.selectors.hall import audit_head
from links.joining.certificates import host_context
from links.joining.models import Ending, LinkedHall, LinkPort
from links.joining.services.admitting import refusal_of
from links.wire import handlers, outbox
from links.wire.inbox import try_again
from links.wire.presence import record_port_trouble, record_presence

logger = logging.getLogger(__name__)

# Any number would do. PostgreSQL keeps each database's advisory locks apart.
CARRIER_LOCK = 75
# It looks this often, to find a command line's write or one that Redis lost.
LOOK_SECONDS = 0.5
WITH_NO_LINK_SECONDS = 5.0
# Every ball and sale moves the version, so unless it is stirred it reads its duties seldom.
DUTIES_SECONDS = 2.0
CALM_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 30.0
NO_KEY = "This hall was restored without its recovery key. Invite each hall again."


def address_to_listen_on() -> str:
    """Follow the server, so that a hall served on this PC only opens nothing to the network."""
    start = last_start.of_this_process
    host: str = settings.LINK_HOST or (start.host if start else "127.0.0.1")
    return host


class Carrier:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._loop = asyncio.get_running_loop()
        self._stirred = asyncio.Event()
        self._exchange = Exchange(self._stirred.set)
        self._watch, self._door = Worker("link-watch"), Worker("link-door")
        self._port = Port(self._exchange, self._door)
        self._leading = self._failing = False
        self._version = -1
        self._duties_due = 0.0
        self._duties = Duties()
        self._tasks: dict[Host | tuple[int, str], asyncio.Task[None]] = {}
        self._retries: dict[tuple[int, int], tuple[float, float]] = {}
        live.also_hear("link", self._told)

    def written(self, urgent: bool) -> None:
        """Carry off a message that has just been committed. The writer's thread calls this."""
        if not urgent:
            self._loop.call_soon_threadsafe(self._loop.call_later, CALM_SECONDS, self._announce)
        elif self._leading:
            self._exchange.collect()
        else:
            self._loop.call_soon_threadsafe(self._announce)

    def _announce(self) -> None:
        if self._leading:
            # If this fails, so will the next look, which reports it.
            self._watch(self._exchange.collect).add_done_callback(asyncio.Future.exception)
            return
        if not self._duties.exist:
            self._stirred.set()
        if self._live.relay:
            self._live.relay.post({"type": "link", "process": ""})

    def _told(self, _message: object) -> None:
        if self._leading:
            self._announce()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                linked = self._duties.exist or self._failing
                async with asyncio.timeout(LOOK_SECONDS if linked else WITH_NO_LINK_SECONDS):
                    await self._stirred.wait()
                self._duties_due = 0.0
            self._stirred.clear()
            await self.look()

    async def look(self) -> None:
        try:
            await self._watch(self._read)
            if self._leading:
                await self._do_duties(self._duties)
        except Exception:
            if not self._failing:
                logger.exception("The links cannot be carried, and will be tried again")
            self._failing = True
            await self._stand_down()
        else:
            self._failing = False

    def _read(self) -> None:
        exchange = self._exchange
        collected, version = exchange.collected, audit_head().number
        if self._leading and version < collected:
            raise RuntimeError("The database has gone back to an earlier state.")
        if self._leading and version > collected:
            exchange.collect()
        if version != self._version and monotonic() >= self._duties_due:
            self._duties, self._version = read_duties(), version
            self._duties_due = monotonic() + DUTIES_SECONDS
        if not self._leading and self._duties.exist and has_the_duty(CARRIER_LOCK):
            handlers.discover()
            exchange.collected, self._leading = version, True
            self._duties = read_duties()  # The last process to carry may have written since.

    async def _do_duties(self, duties: Duties) -> None:
        members = {at: row for at, row in duties.others.items() if isinstance(row, LinkedHall)}
        self._port.key_hashes = {hall.key_hash for hall in members.values()}
        await self._dismiss_the_unwelcome(members)
        port = duties.port
        wanted = {*duties.hosts, *([(port.number, port.private_key)] if port else [])}
        await self._stop(
            [each for each, task in self._tasks.items() if each not in wanted or task.done()]
        )
        for host in duties.hosts:
            if host not in self._tasks:
                self._start(host, Dialler(self._exchange, host).keep_connected())
        if port and (trouble := self._keep_open(port)) != port.trouble:
            await self._watch(record_port_trouble, trouble=trouble)
            self._stirred.set()
        await self._record_presence(duties)
        await self._retry(duties)

    async def _dismiss_the_unwelcome(self, members: dict[tuple[int, int], LinkedHall]) -> None:
        for place, peer in list(self._exchange.peers.items()):
            if (
                peer.key_hash
                and not peer.dismissed
                and refusal_of(members.get(place), peer.key_hash)
            ):
                # It may have joined since the duties were read.
                rows = LinkedHall.objects.filter(link_id=place[0], number=place[1])
                if refusal := refusal_of(await self._watch(rows.first), peer.key_hash):
                    await self._dismiss(peer, refusal)

    async def _dismiss(self, peer: Peer, refusal: Refusal) -> None:
        if refusal.code != Ending.CLOSED:
            peer.dismiss(refusal)
        elif peer.held is None:  # Its backlog, which has the last statement, has gone first.
            peer.dismiss(refusal)
            await self._exchange.store(record_presence, *peer.place, False, "")
            self._stirred.set()

    def _keep_open(self, port: LinkPort) -> str:
        """Open the port unless it is open, and return what stands in the way."""
        if (port.number, port.private_key) in self._tasks:
            return ""
        if not port.private_key:
            return NO_KEY
        try:
            listening = take_port(address_to_listen_on(), port.number)
        except OSError as error:
            if is_in_use(error):
                return (
                    f"Another program is using port {port.number}. Stop it, or choose another port."
                )
            return f"This PC does not let the hall open port {port.number}. Choose another port."
        self._start((port.number, port.private_key), self._serve(listening, port))
        return ""

    async def _serve(self, listening: socket.socket, port: LinkPort) -> None:
        with listening:
            await self._port.serve(listening, host_context(port.certificate, port.private_key))

    async def _record_presence(self, duties: Duties) -> None:
        exchange = self._exchange
        for place, row in duties.others.items():
            peer = exchange.peers.get(place)
            connected = bool(peer and peer.caught_up and not peer.dismissed)
            trouble = "" if connected else exchange.troubles.get(place, row.trouble)
            if row.active and (connected, trouble) != (row.connected, row.trouble):
                await exchange.store(record_presence, *place, connected, trouble)
                self._stirred.set()
            elif not row.active:
                exchange.troubles.pop(place, None)

    async def _retry(self, duties: Duties) -> None:
        earlier, self._retries = self._retries, {}
        for row in duties.waiting:
            due, pause = earlier.get((row.pk, row.number), (0.0, LOOK_SECONDS))
            if monotonic() >= due:
                await self._exchange.store(try_again, row.pk)
                due, pause = monotonic() + pause, min(pause * 2, LONGEST_RETRY_SECONDS)
            self._retries[row.pk, row.number] = (due, pause)

    def _start(self, name: Host | tuple[int, str], work: Coroutine[Any, Any, None]) -> None:
        self._tasks[name] = asyncio.create_task(work)

    async def _stop(self, names: list[Host | tuple[int, str]]) -> None:
        tasks = [self._tasks.pop(name) for name in names]
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                logger.error("The link's port failed, and will be opened again", exc_info=outcome)

    async def _stand_down(self) -> None:
        """Cut every line, and then let another process take over."""
        self._leading, self._version, self._duties_due = False, -1, 0.0
        await self._stop(list(self._tasks))
        await self._watch(lambda: connection.close())

    async def stop(self) -> None:
        await self._stop(list(self._tasks))
        for worker in (self._exchange.store, self._door, self._watch):
            await worker.close()


@asynccontextmanager
async def carrying_links(live: Live) -> AsyncIterator[None]:
    carrier = Carrier(live)
    # A server that was killed left its halls marked as connected. No request may see that.
    await carrier.look()
    outbox.carrier = carrier.written
    running = asyncio.create_task(carrier.run())
    try:
        yield
    finally:
        outbox.carrier = None
        running.cancel()
        await asyncio.wait([running])
        await carrier.stop()
