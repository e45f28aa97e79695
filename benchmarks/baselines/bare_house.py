"""This server speaks the hall's messages to devices, with no Django and no database."""

import asyncio
import json
from contextlib import closing, suppress

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from benchmarks.baselines.posts import read_post
from benchmarks.rig.bench import LOOPBACK

HEARTBEAT_SECONDS = 3
PING_SECONDS = 10

sockets: set[ServerConnection] = set()
presses: dict[tuple[str, int], list[int]] = {}
newest = {"snapshot": "", "heartbeat": ""}


async def follow(socket: ServerConnection) -> None:
    sockets.add(socket)
    token = ""
    with suppress(ConnectionClosed):
        await socket.send(newest["snapshot"])
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "resume":
                token = message["token"]
                await socket.send('{"type":"resumed","changed":0}')
            else:
                presses[token, message["game_id"]] = message["calls"]
    sockets.remove(socket)


async def post(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer):
        text = newest["snapshot"] = await read_post(reader)
        broadcast(sockets, text)
        version = json.loads(text)["version"]
        newest["heartbeat"] = json.dumps({"type": "heartbeat", "version": version})
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")


async def main() -> None:
    posts = await asyncio.start_server(post, LOOPBACK, 0)
    async with serve(
        follow, LOOPBACK, 0, compression=None, ping_interval=PING_SECONDS, backlog=2048
    ) as server:
        [listening] = server.sockets
        print(f"Sockets on {LOOPBACK}:{listening.getsockname()[1]}")
        print(f"POST to {posts.sockets[0].getsockname()[1]}")
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            broadcast(sockets, newest["heartbeat"])


uvloop.run(main())
