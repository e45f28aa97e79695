"""This module keeps a member connected to its host."""

import asyncio
import logging
from dataclasses import dataclass, field

from bingohall.linking.exchange import Exchange, Peer
from core.errors import Refusal
from links.halls import HOST
from links.joining.models import Ending
from links.joining.services.belonging import record_farewell
from links.wire import protocol
from links.wire.calling import calling, greet
from links.wire.protocol import Hello, Welcome
from links.wire.resuming import last_heard, start_again_with, was_written_here

logger = logging.getLogger(__name__)

# After so many failures in a row, it waits so many seconds.
PAUSES = ((150, 10.0), (20, 2.0), (5, 0.5), (0, 0.2))
AFTER_A_REFUSAL_SECONDS = 15.0
SOON_MENDED = ("host_unreachable", "too_fast")


@dataclass(frozen=True)
class Host:
    link_id: int
    address: str
    pin: str
    key: str = field(repr=False)


class Dialler:
    def __init__(self, exchange: Exchange, host: Host) -> None:
        self._exchange = exchange
        self._host = host
        self._failures = 0

    async def keep_connected(self) -> None:
        while True:
            pause = AFTER_A_REFUSAL_SECONDS
            try:
                if await self._call():
                    pause = next(seconds for after, seconds in PAUSES if self._failures >= after)
            except Exception:
                logger.exception("The line to a link's host failed, and will be tried again")
                pause = 2.0
            self._failures += 1
            await asyncio.sleep(pause)

    async def _call(self) -> bool:
        """Hold one connection to its end, and say whether to call again soon."""
        exchange, host = self._exchange, self._host
        try:
            await self._converse()
        except Refusal as refusal:
            if refusal.code in Ending.values:
                how, reason = refusal.code, refusal.message
                await exchange.store(
                    record_farewell, link_id=host.link_id, key=host.key, how=how, reason=reason
                )
            exchange.note_trouble((host.link_id, HOST), refusal.message)
            return refusal.code in SOON_MENDED
        return True

    async def _converse(self) -> None:
        host, store = self._host, self._exchange.store
        async with calling(host.address, host.pin) as line:
            heard = await store(last_heard, host.link_id, HOST)
            hello = Hello(protocol=protocol.PROTOCOL, purpose="play", key=host.key, heard=heard)
            welcome = Welcome.model_validate_json(await greet(line, hello))
            if welcome.restored:
                await store(start_again_with, link_id=host.link_id, hall=HOST)
            restored = not await store(was_written_here, welcome.heard)
            line.write(Welcome(heard=heard, restored=restored).model_dump_json().encode())
            self._failures = 0
            since = 0 if restored else welcome.heard.number
            await self._exchange.converse(Peer((host.link_id, HOST), line), since)
