"""HTTP for Django, on fixed pools of threads, with limits on what a request may send.

Django's own ASGI handler starts a thread, and so a database connection, for each request.
"""

import asyncio
import json
import re
import threading
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from contextlib import suppress
from typing import Any
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections

from hall.errors import BadInput, Refusal, TooLarge
from hall.web.errors import error_body

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MEGABYTE = 1024 * 1024
PATIENCE_SECONDS = 30
# Slow or large answers: a stalled one may hold a thread, but never one that a till needs.
BULKY = re.compile(r"/(reports|exports?|backups|download)\b|[./](csv|xlsx|pdf|zip)/?$")
# What a room full of devices asks for at once. Staff, and a shout of bingo, never queue behind it.
FROM_THE_ROOM = re.compile(
    r"/(api/v1/)?(play/(?!.*bingo/)|guide/|snapshot/|schema/|games/\d+/patterns/)"
)


class Pool:
    def __init__(self, django: WSGIHandler, threads: int, *, chunks_held: int) -> None:
        """With `chunks_held` 0 a whole answer waits in memory, and its thread is free at once."""
        self._django = django
        self._threads = threads
        self.application: Any = WSGIMiddleware(self._wsgi, threads, chunks_held)

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        # Each chunk is a hop between threads, and Django's are only 4 KB.
        environ["wsgi.file_wrapper"] = lambda file, _size: FileWrapper(file, MEGABYTE // 4)
        return self._django(environ, start_response)

    def close(self) -> None:
        """Only its own thread may close a connection; the barrier gives each thread one turn."""
        executor = self.application.executor
        everyone = threading.Barrier(self._threads, timeout=2)

        def close_connections() -> None:
            connections.close_all()
            with suppress(threading.BrokenBarrierError):
                everyone.wait()

        for _ in range(self._threads):
            executor.submit(close_connections)
        executor.shutdown()


def _too_large(limit: int) -> TooLarge:
    return TooLarge("too_large", f"That is too much to send. The limit is {limit // MEGABYTE} MB.")


async def _read_body(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise TimeoutError
            body += message.get("body", b"")
            if len(body) > limit:
                raise _too_large(limit)
            if not message.get("more_body"):
                return bytes(body)


def _impatient(receive: Receive) -> Receive:
    """Django reports an OSError, such as this timeout, as a request that could not be read."""

    async def receive_in_time() -> Message:
        message = await asyncio.wait_for(receive(), PATIENCE_SECONDS)
        if message["type"] == "http.disconnect":
            raise ConnectionResetError
        return message

    return receive_in_time


async def _refuse(send: Send, refusal: Refusal) -> None:
    body = json.dumps(error_body(refusal)).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


class Http:
    def __init__(self) -> None:
        django = WSGIHandler()
        self._pages = Pool(django, settings.WEB_THREADS, chunks_held=0)
        self._static = Pool(django, 2, chunks_held=0)
        self._bulky = Pool(django, 4, chunks_held=8)
        self._room = Pool(django, 3, chunks_held=0)

    def close(self) -> None:
        for pool in (self._pages, self._static, self._bulky, self._room):
            pool.close()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            pool, receive = await self._admit(scope, receive)
        except Refusal as refusal:
            await _refuse(send, refusal)
        except TimeoutError:
            await _refuse(send, BadInput("bad_input", "The request did not all arrive. Try again."))
        else:
            await pool.application(scope, receive, send)

    async def _admit(self, scope: Message, receive: Receive) -> tuple[Pool, Receive]:
        if not scope["query_string"].isascii():
            raise BadInput("bad_input", "That address cannot be read.")
        headers = dict(scope["headers"])
        upload = headers.get(b"content-type", b"").startswith(b"multipart/")
        limit = settings.MAX_UPLOAD_BYTES if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(headers.get(b"content-length", 0)) > limit:
            raise _too_large(limit)
        if upload:
            return self._bulky, _impatient(receive)

        # Read here, so that a till whose network drops in mid-request holds no thread.
        body = await _read_body(receive, limit)
        if body and b"content-length" not in headers:
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        if scope["path"].startswith(settings.STATIC_URL):
            return self._static, replay
        if FROM_THE_ROOM.match(scope["path"]):
            return self._room, replay
        return self._bulky if BULKY.search(scope["path"]) else self._pages, replay
