"""This module serves HTTP on fixed pools of threads, and limits what a request may send.

Django's own ASGI handler starts a thread, and so a database connection, for each request. Here the
pool is chosen by who is asking, so that nothing a guest asks for takes a thread from staff.
"""

import asyncio
import json
import re
from contextlib import nullcontext

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from bingohall.lanes import (
    BODY,
    MEGABYTE,
    GuestsMemory,
    Message,
    Pool,
    Receive,
    RightOfWay,
    Send,
    SharedPool,
)
from bingohall.recognising import Recogniser
from core.errors import BadInput, Refusal, TooLarge
from core.network.askers import Asker, AskerKind
from core.network.connections import LINE
from core.web.errors import error_body

PATIENCE_SECONDS = 30
# This is about what a request costs in memory while it waits, apart from its body.
REQUEST_BYTES = 24 * 1024
# These answers are slow or large. A stalled one may hold a thread, but never one a till needs.
BULKY = re.compile(r"/(reports|exports?|backups|download)\b|[./](csv|xlsx|pdf|zip)/?$")
# A paired device asks for these. Anywhere else, it is a guest like any other.
FROM_A_DEVICE = re.compile(r"/api/v1/(play/(?!pair/)|snapshot/|games/\d+/patterns/)")
BALL = re.compile(r"/api/v1/games/\d+/balls/$")
SIGN_IN = "/api/v1/sign-in/"
# This is the one upload that needs no sign-in. Without the set-up code it is refused unread.
RESTORE = "/api/v1/backups/restore/"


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


def _with_timeout(receive: Receive) -> Receive:
    """Give up on a body that stalls.

    The timeout is an OSError, which Django reports as a request that could not be read.
    """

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


async def _read_ahead(scope: Message, receive: Receive) -> None:
    """Read the body here, so that a client that stops in mid-request holds no thread."""
    scope[BODY] = body = await _read_body(receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if body and b"content-length" not in dict(scope["headers"]):
        scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]


def _is_upload(headers: dict[bytes, bytes]) -> bool:
    return headers.get(b"content-type", b"").startswith(b"multipart/")


def _is_write(scope: Message) -> bool:
    return scope["method"] not in ("GET", "HEAD")


def _check(scope: Message, headers: dict[bytes, bytes]) -> None:
    if not scope["query_string"].isascii():
        raise BadInput("bad_input", "That address cannot be read.")
    upload = _is_upload(headers)
    limit = settings.MAX_UPLOAD_BYTES if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(headers.get(b"content-length", 0)) > limit:
        raise _too_large(limit)


def _bytes_to_read_ahead(headers: dict[bytes, bytes]) -> int:
    if _is_upload(headers):
        return 0
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if b"transfer-encoding" in headers else 0
    return int(headers.get(b"content-length", most))


class Http:
    def __init__(self, recogniser: Recogniser) -> None:
        django = WSGIHandler()
        self._recogniser = recogniser
        self._right_of_way = way = RightOfWay()
        self._ball = RightOfWay()
        self._memory = GuestsMemory()
        self._pages = Pool(django, settings.WEB_THREADS)
        self._static = Pool(django, 2)
        self._bulky = Pool(django, 4, chunks_held=8)
        self._devices = Pool(django, 3)
        self._bingos = Pool(django, 2)
        self._station_reads = SharedPool(django, 3, way)
        self._station_writes = SharedPool(django, 2, way)
        self._guest_reads = SharedPool(django, 3, way)
        # With one thread, guests hash on one core at most, and never queue at the write lock.
        self._guest_writes = SharedPool(django, 1, way)
        self._restores = SharedPool(django, 2, way)

    def close(self) -> None:
        staff = (self._pages, self._static, self._bulky)
        stations = (self._station_reads, self._station_writes)
        guests = (self._guest_reads, self._guest_writes, self._restores)
        for pool in (*staff, self._devices, self._bingos, *stations, *guests):
            pool.close()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        try:
            _check(scope, headers)
            asker = await self._recogniser.who(scope)
            if extension := scope.get("extensions", {}).get(LINE):
                extension["line"].belongs_to(asker)
            path, upload = scope["path"], _is_upload(headers)
            if asker.kind is AskerKind.STAFF and path != SIGN_IN:
                await self._serve_staff(scope, receive, send, upload=upload)
            elif asker.kind is AskerKind.DEVICE and FROM_A_DEVICE.match(path) and not upload:
                await self._serve_device(scope, receive, send)
            else:
                await self._serve_others(asker, scope, receive, send)
        except Refusal as refusal:
            await _refuse(send, refusal)
        except TimeoutError:
            await _refuse(send, BadInput("bad_input", "The request did not all arrive. Try again."))

    async def _serve_staff(
        self, scope: Message, receive: Receive, send: Send, *, upload: bool
    ) -> None:
        if upload:
            await self._bulky.application(scope, _with_timeout(receive), send)
            return
        await _read_ahead(scope, receive)
        if scope["path"].startswith(settings.STATIC_URL):
            await self._static.application(scope, receive, send)
        elif BULKY.search(scope["path"]):
            await self._bulky.application(scope, receive, send)
        elif _is_write(scope) and BALL.match(scope["path"]):
            with self._right_of_way.taken(), self._ball.taken():
                await self._pages.application(scope, receive, send)
        else:
            # A ball shares one interpreter with whatever starts now, and the room is waiting.
            await self._ball.give_way()
            with self._right_of_way.taken() if _is_write(scope) else nullcontext():
                await self._pages.application(scope, receive, send)

    async def _serve_device(self, scope: Message, receive: Receive, send: Send) -> None:
        await _read_ahead(scope, receive)
        if scope["path"].endswith("/bingo/"):
            with self._right_of_way.taken():
                await self._bingos.application(scope, receive, send)
        else:
            await self._devices.application(scope, receive, send)

    async def _serve_others(
        self, asker: Asker, scope: Message, receive: Receive, send: Send
    ) -> None:
        headers, pool = dict(scope["headers"]), self._shared_pool(asker, scope)
        with self._memory.holding(asker.name, REQUEST_BYTES + _bytes_to_read_ahead(headers)):
            if not _is_upload(headers):
                await _read_ahead(scope, receive)
            elif scope["path"] == RESTORE:
                pool, receive = self._restores, _with_timeout(receive)
            else:
                scope[BODY] = b""  # It will be refused, so none of it is waited for.
            answer = await pool.answer(asker.name, scope, receive)
        with self._memory.holding(asker.name, sum(len(each.get("body", b"")) for each in answer)):
            for message in answer:
                await send(message)

    def _shared_pool(self, asker: Asker, scope: Message) -> SharedPool:
        if asker.kind in (AskerKind.STAFF, AskerKind.STATION):
            return self._station_writes if _is_write(scope) else self._station_reads
        return self._guest_writes if _is_write(scope) else self._guest_reads
