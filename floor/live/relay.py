"""The relay passes messages between web processes, over Redis.

Losing some is harmless, because each feed also polls the database.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

logger = logging.getLogger(__name__)

Message = dict[str, Any]

LAYER = "relay"
GROUP = "hall"
# Each process hears its own roster every heartbeat, so a longer silence is a dead link.
SILENCE_SECONDS = 8
RETRY_SECONDS = 1


def is_configured() -> bool:
    return LAYER in channel_layers


class Relay:
    def __init__(self, hear: Callable[[Message], None]) -> None:
        self.working: bool | None = None
        self._hear = hear
        self._outbox: deque[Message] = deque(maxlen=16)
        self._newest: Message | None = None
        self._posted = asyncio.Event()

    def post(self, message: Message) -> None:
        self._outbox.append(message)
        self._posted.set()

    def post_newest(self, message: Message) -> None:
        """Post a message that goes after all others, unless the next such one replaces it."""
        self._newest = message
        self._posted.set()

    async def run(self) -> None:
        while True:
            layer = channel_layers.make_backend(LAYER)
            try:
                await self._converse(layer)
            except Exception:
                if self.working is not False:
                    logger.warning("Redis does not answer; monitors follow the database instead")
                self.working = False
            finally:
                with suppress(Exception):
                    await asyncio.wait_for(layer.flush(), RETRY_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)

    async def _converse(self, layer: Any) -> None:
        async with asyncio.timeout(SILENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
        if self.working is False:
            logger.info("Redis answers again")
        self.working = True
        self._outbox.clear()
        self._newest = None
        async with asyncio.TaskGroup() as both:
            both.create_task(self._speak(layer))
            both.create_task(self._listen(layer, channel))

    async def _speak(self, layer: Any) -> None:
        while True:
            await self._posted.wait()
            self._posted.clear()
            while self._outbox:
                await layer.group_send(GROUP, self._outbox.popleft())
            if message := self._newest:
                self._newest = None
                await layer.group_send(GROUP, message)

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                self._hear(await layer.receive(channel))
