"""These pools of threads run Django, and share turns among those who are not signed in."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, MutableMapping
from contextlib import asynccontextmanager, contextmanager, suppress
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections

from core.errors import TooFast

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BODY = "bingohall.body"  # Where a scope holds a body that has been read already.
MEGABYTE = 1024 * 1024
LONGEST_GIVING_WAY_SECONDS = 0.05
# Once this much is held for guests, only those who have little held are served.
GUESTS_MEMORY = 128 * MEGABYTE
LITTLE_MEMORY = MEGABYTE // 4


class Pool:
    def __init__(self, django: WSGIHandler, threads: int, *, chunks_held: int = 0) -> None:
        """Start the threads.

        With `chunks_held` 0, a whole answer waits in memory and its thread is free at once.
        """
        self._django = django
        self._threads = threads
        self.application: Any = WSGIMiddleware(self._wsgi, threads, chunks_held)

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        # Each chunk is a hop between threads, and Django's are only 4 KB.
        environ["wsgi.file_wrapper"] = lambda file, _size: FileWrapper(file, MEGABYTE // 4)
        if BODY in environ["asgi.scope"]:  # This saves another such hop.
            environ["wsgi.input"] = BytesIO(environ["asgi.scope"][BODY])
        return self._django(environ, start_response)

    def close(self) -> None:
        """Close each thread's database connection, and stop the pool.

        Only its own thread may close a connection, so the barrier gives each thread one turn.
        """
        executor = self.application.executor
        everyone = threading.Barrier(self._threads, timeout=2)

        def close_connections() -> None:
            connections.close_all()
            with suppress(threading.BrokenBarrierError):
                everyone.wait()

        for _ in range(self._threads):
            executor.submit(close_connections)
        executor.shutdown()


class RightOfWay:
    """This holds other work back for a moment, while something more urgent is being written."""

    def __init__(self) -> None:
        self._writing = 0
        self._clear = asyncio.Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._writing += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._writing -= 1
            if not self._writing:
                self._clear.set()

    async def give_way(self) -> None:
        """Wait for the writes to end, but not for long, because tills may never be idle."""
        if self._writing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._clear.wait(), LONGEST_GIVING_WAY_SECONDS)


class SharedPool(Pool):
    """In this pool askers take turns, so one with a thousand requests waiting holds up nobody.

    One asker never has every thread, unless there is only one.
    """

    def __init__(self, django: WSGIHandler, threads: int, right_of_way: RightOfWay) -> None:
        super().__init__(django, threads)
        self._right_of_way = right_of_way
        self._free = asyncio.Semaphore(threads)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def answer(self, asker: str, scope: Message, receive: Receive) -> list[Message]:
        """Return the whole answer unsent, so that a slow reader holds no turn."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        async with self._turn(asker):
            await self.application(scope, receive, keep)
        return messages

    @asynccontextmanager
    async def _turn(self, asker: str) -> AsyncIterator[None]:
        own = self._turns.setdefault(asker, asyncio.Semaphore(max(self._threads - 1, 1)))
        async with own, self._free:
            await self._right_of_way.give_way()
            yield


class GuestsMemory:
    """This counts the bytes held for each guest: requests that wait, and answers not yet read."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()
        self._total = 0

    @contextmanager
    def holding(self, asker: str, size: int) -> Iterator[None]:
        if self._total + size > GUESTS_MEMORY and self._held[asker] > LITTLE_MEMORY:
            message = "This device is asking for too much at once. Try again in a few seconds."
            raise TooFast("busy", message, retry_after_seconds=5)
        self._held[asker] += size
        self._total += size
        try:
            yield
        finally:
            self._total -= size
            self._held[asker] -= size
            if not self._held[asker]:
                del self._held[asker]
