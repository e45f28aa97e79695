"""This server is stock Channels: daphne, RedisChannelLayer, and a group member for each socket.

It is spared the sign-in and the database write that the hall makes.
"""

import os
from typing import Any

import django
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings

GROUP = "hall"

# redis-py's own timeout and pool size would end idle consumers.
redis = {"address": os.environ["STOCK_REDIS"], "socket_timeout": None, "max_connections": 4096}
settings.configure(
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            "CONFIG": {"hosts": [redis]},
        }
    }
)
django.setup()


class Screen(AsyncWebsocketConsumer):
    groups = [GROUP]

    async def snapshot(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


class Post(AsyncHttpConsumer):
    async def handle(self, body: bytes) -> None:
        await self.channel_layer.group_send(GROUP, {"type": "snapshot", "text": body.decode()})
        await self.send_response(204, b"")


application = ProtocolTypeRouter({"http": Post.as_asgi(), "websocket": Screen.as_asgi()})
