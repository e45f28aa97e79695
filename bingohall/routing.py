"""This module joins HTTP, websockets and background loops into one ASGI application."""

import asyncio
from collections.abc import Sequence
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import get_resolver, path, re_path

from bingohall.http import Http
from bingohall.lanes import Message, Receive, Send
from bingohall.linking.carrier import carrying_links
from bingohall.recognising import Recogniser
from core.network.askers import ASKER
from devices.live import serving_devices
from floor.camera.consumer import CameraConsumer
from floor.camera.live import serving_camera
from floor.live import process
from floor.live.consumer import HallConsumer
from floor.live.loops import Step


async def _no_such_socket(_scope: Message, _receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


def make_application(steps: Sequence[Step]) -> Any:
    """Build the application. `steps` are the background loops to run beside it."""
    recogniser = Recogniser()
    http = Http(recogniser)
    get_resolver().check()  # Imports every view now, so that the first request is not slow.

    async def lifespan(_scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        async with (
            serving_devices() as devices,
            process.running(steps, devices.listen) as live,
            serving_camera(live),
            carrying_links(live),
        ):
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await asyncio.to_thread(http.close)
            await asyncio.to_thread(recogniser.close)
        await send({"type": "lifespan.shutdown.complete"})

    nowhere: Any = _no_such_socket
    sockets = URLRouter(
        [
            path("ws/hall/", HallConsumer.as_asgi()),
            path("ws/camera/", CameraConsumer.as_asgi()),
            re_path("", nowhere),
        ]
    )

    async def websocket(scope: Any, receive: Any, send: Any) -> None:
        await sockets({**scope, ASKER: await recogniser.who(scope)}, receive, send)

    return ProtocolTypeRouter({"http": http, "websocket": websocket, "lifespan": lifespan})
