"""This proxy stands between each member and its host, and delays, drops and cuts what they say."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from threading import Thread
from typing import Any, TypeVar

from benchmarks.rig.bench import LOOPBACK, Bench

T = TypeVar("T")

LONGEST_DELAY_SECONDS = 0.03


@dataclass(eq=False)
class _Connection:
    member: asyncio.StreamWriter
    host: asyncio.StreamWriter
    dropping: bool = False

    def cut(self) -> None:
        self.member.transport.abort()
        self.host.transport.abort()


class Proxy:
    """The proxy runs every line on one thread of its own."""

    def __init__(self, bench: Bench) -> None:
        self.loop = asyncio.new_event_loop()
        self._thread = Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.lines: list[Line] = []
        bench.callback(self._stop)

    def do(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def _stop(self) -> None:
        async def close() -> None:
            for line in self.lines:
                line.server.close()
                await line.cut_connections()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self.do(close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Line:
    """This is one member's way to the host. Everything on it is delayed a little, in order."""

    def __init__(self, proxy: Proxy, host_port: int, dice: Random) -> None:
        self._proxy, self._host_port, self._dice = proxy, host_port, dice
        self._connections: set[_Connection] = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._severed = False
        self.server = proxy.do(asyncio.start_server(self._connect, LOOPBACK, 0))
        self.address = f"{LOOPBACK}:{self.server.sockets[0].getsockname()[1]}"
        proxy.lines.append(self)

    @property
    def in_use(self) -> bool:
        return bool(self._connections)

    def cut(self) -> bool:
        """Break its connection, and lose what was on the way. Return false if it had none."""
        return self._proxy.do(self.cut_connections())

    def drop(self, seconds: float) -> bool:
        """Lose all that is said on its connection. Only the member is told, and not at once."""

        async def begin() -> bool:
            working = [each for each in self._connections if not each.dropping]
            for each in working:
                each.dropping = True
                self._proxy.loop.call_later(seconds, each.member.transport.abort)
            return bool(working)

        return self._proxy.do(begin())

    def sever(self) -> None:
        """Cut it, and let no connection be made until it is mended."""
        self._severed = True
        self.cut()

    def hold(self) -> None:
        """Keep back whatever is said, until it is mended."""
        self._proxy.loop.call_soon_threadsafe(self._flowing.clear)

    def mend(self) -> None:
        self._severed = False
        self._proxy.loop.call_soon_threadsafe(self._flowing.set)

    async def cut_connections(self) -> bool:
        for each in self._connections:
            each.cut()
        if not self.server.is_serving():
            self._flowing.set()
        return bool(self._connections)

    async def _connect(self, said: asyncio.StreamReader, member: asyncio.StreamWriter) -> None:
        try:
            answered, host = await asyncio.open_connection(LOOPBACK, self._host_port)
        except OSError:
            member.transport.abort()
            return
        connection = _Connection(member, host)
        if self._severed or not self.server.is_serving():
            connection.cut()
            return
        self._connections.add(connection)
        await asyncio.gather(
            self._carry(connection, said, host), self._carry(connection, answered, member)
        )
        self._connections.remove(connection)
        connection.cut()

    async def _carry(
        self, connection: _Connection, source: asyncio.StreamReader, sink: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            while data := await source.read(65_536):
                await asyncio.sleep(self._dice.uniform(0, LONGEST_DELAY_SECONDS))
                await self._flowing.wait()
                if not (connection.dropping or sink.is_closing()):
                    sink.write(data)
        if not connection.dropping:
            connection.cut()
