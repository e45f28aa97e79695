"""This module hears players' devices on the websocket: who they are, and each press of Daub.

A thousand of them speak at once. The event loop only notes what they say, and two threads take it
to the database in batches.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache
from time import monotonic
from typing import TypeVar

from django.db import connection
from pydantic import TypeAdapter, ValidationError

from devices.services.daubs import Presses, store_presses
from devices.shapes import Resume, Resumed, SocketDaub
from sales.accounts.selectors.devices import DeviceInUse, devices_by_secret

logger = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

STORE_AFTER_SECONDS = 0.25
LOOK_UP_AFTER_SECONDS = 0.01
LOOKED_UP_TOGETHER = 500
MESSAGES_A_SECOND = 40

_MESSAGE: TypeAdapter[Resume | SocketDaub] = TypeAdapter(Resume | SocketDaub)


# After a ball every device sends the same text.
@lru_cache(maxsize=64)
def _read(text: bytes) -> Resume | SocketDaub | None:
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError:
        return None


class DeviceSocket:
    """This hears one socket. Its presses count once its token has been found good."""

    def __init__(
        self,
        devices: "Devices",
        answer: Callable[[str], None],
        paired: Callable[[int], None],
        in_clear: bool,
    ) -> None:
        self.device_id: int | None = None
        self._devices = devices
        self._answer = answer
        self._paired = paired
        self._in_clear = in_clear
        self._second = self._heard = 0

    def hear(self, text: bytes) -> bool:
        """Take a message, and return False if it is to be ignored."""
        second = int(monotonic())
        self._second, self._heard = second, self._heard + 1 if second == self._second else 1
        message = _read(text) if self._heard <= MESSAGES_A_SECOND else None
        if isinstance(message, SocketDaub) and self.device_id:
            self._devices.note_press(self.device_id, message)
        elif isinstance(message, Resume):
            self._devices.look_up(self, message.token)
        else:
            return False
        return True

    def resume(self, in_use: DeviceInUse | None) -> None:
        if in_use and self._in_clear and not in_use.for_one_day:
            in_use = None
        self.device_id = in_use.device_id if in_use else None
        if self.device_id:
            self._paired(self.device_id)
        self._answer(Resumed(changed=in_use.changed if in_use else None).model_dump_json())


class _Worker:
    """A worker is a thread with a database connection of its own."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[[T], R], batch: T) -> R:
        def attempt() -> R:
            try:
                return work(batch)
            except Exception:
                connection.close()
                raise

        return await asyncio.wrap_future(self._thread.submit(attempt))

    async def stop(self) -> None:
        await self.run(lambda _: connection.close(), None)
        self._thread.shutdown()


class Devices:
    """This serves all the devices of one web process. Only the event loop calls these methods."""

    def __init__(self) -> None:
        self._tokens: dict[DeviceSocket, str] = {}
        self._presses: Presses = {}
        self._asked, self._pressed = asyncio.Event(), asyncio.Event()
        # Storing waits for the write lock, and a device that is coming back must not.
        self._reader, self._writer = _Worker("resumes"), _Worker("daubs")

    def listen(
        self, *, answer: Callable[[str], None], paired: Callable[[int], None], in_clear: bool
    ) -> Callable[[bytes], bool]:
        """Take on a new socket. This is the `Listener` of `floor/live/process.py`."""
        return DeviceSocket(self, answer, paired, in_clear).hear

    def look_up(self, socket: DeviceSocket, token: str) -> None:
        self._tokens[socket] = token
        self._asked.set()

    def note_press(self, device_id: int, daub: SocketDaub) -> None:
        self._presses[device_id, daub.game_id] = daub.calls
        self._pressed.set()

    async def keep_resuming(self) -> None:
        while await self._asked.wait():
            await asyncio.sleep(LOOK_UP_AFTER_SECONDS)
            sockets = list(self._tokens)[:LOOKED_UP_TOGETHER]
            asking = {socket: self._tokens.pop(socket) for socket in sockets}
            if not self._tokens:
                self._asked.clear()
            try:
                in_use_by_secret = await self._reader.run(devices_by_secret, list(asking.values()))
            except Exception:
                logger.exception("Devices' tokens cannot be read; they will be tried again")
                self._tokens = asking | self._tokens
                self._asked.set()
                await asyncio.sleep(1)
                continue
            for socket, token in asking.items():
                socket.resume(in_use_by_secret.get(token))

    async def keep_storing(self) -> None:
        while await self._pressed.wait():
            await asyncio.sleep(STORE_AFTER_SECONDS)
            if not await self._store():
                await asyncio.sleep(1)

    async def _store(self) -> bool:
        presses, self._presses = self._presses, {}
        self._pressed.clear()
        try:
            await self._writer.run(store_presses, presses)
        except Exception:
            logger.exception("Presses of Daub cannot be stored; they will be tried again")
            self._presses = presses | self._presses
            self._pressed.set()
            return False
        return True

    async def stop(self) -> None:
        if self._presses:
            await self._store()
        await self._reader.stop()
        await self._writer.stop()


@asynccontextmanager
async def serving_devices() -> AsyncIterator[Devices]:
    """Serve the devices while the server runs, and store their last presses as it stops."""
    devices = Devices()
    tasks = [
        asyncio.create_task(each) for each in (devices.keep_resuming(), devices.keep_storing())
    ]
    try:
        yield devices
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=3)
        await devices.stop()
