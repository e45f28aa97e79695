"""The real server, websockets included, in a thread of the test's process."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
from websockets.sync.client import connect

from bingohall.routing import make_application
from bingohall.server.serving import Listener, Server
from floor.live.loops import registered_steps


class Screen:
    """A websocket that follows the hall, as a monitor does."""

    def __init__(self, connection):
        self.connection = connection

    def message(self, seconds=30):
        return json.loads(self.connection.recv(seconds))

    def snapshot(self, where=lambda _snapshot: True):
        """The next snapshot that satisfies `where`."""
        heartbeats = 0
        while heartbeats < 10:
            message = self.message()
            if message.get("type") == "heartbeat":
                heartbeats += 1
            elif where(message):
                return message
        raise AssertionError("No such snapshot came")


@contextmanager
def following(url, query="", **options):
    address = f"{url.replace('http', 'ws', 1)}/ws/hall/{query}"
    with connect(address, **{"proxy": None, "max_queue": None, **options}) as connection:
        yield Screen(connection)


class RunningServer:
    def __init__(self, url, stack):
        self.url = url
        self._stack = stack

    def follow(self, query="", **options):
        return self._stack.enter_context(following(self.url, query, **options))

    def stop(self):
        self._stack.close()


@contextmanager
def running_server(steps=(), port=0):
    ready = threading.Event()
    uvicorn = Server(make_application(steps), ready.set)
    with ExitStack() as stack:
        listener = Listener(stack.enter_context(socket.create_server(("127.0.0.1", port))))
        url = listener.url.rstrip("/")
        thread = threading.Thread(target=uvicorn.run, args=[[listener.socket]], daemon=True)
        thread.start()
        stack.callback(thread.join, 30)
        stack.callback(setattr, uvicorn, "should_exit", True)
        assert ready.wait(30), "The server did not start"
        yield RunningServer(url, stack)


@pytest.fixture
def server(transactional_db, request, settings):
    """`server.url` has no last slash; `server.follow()` opens a websocket."""
    if settings.SERVED:
        settings.CHANNEL_LAYERS = {
            "relay": {
                "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
                "CONFIG": {"hosts": [request.getfixturevalue("redis").url]},
            }
        }
    with running_server(registered_steps()) as running:
        yield running
