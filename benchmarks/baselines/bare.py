"""This server sets the lower bound: it is `websockets` on uvloop, with no Django or database.

`broadcast` uses the library's own broadcast, and `raw` writes one ready frame to every socket.
`await-each` is the control for stalled sockets.
"""

import asyncio
import sys
from contextlib import closing

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.frames import Frame, Opcode

from benchmarks.baselines.posts import read_post
from benchmarks.rig.bench import LOOPBACK

sockets: list[ServerConnection] = []
one_at_a_time = asyncio.Lock()


async def follow(socket: ServerConnection) -> None:
    sockets.append(socket)
    await socket.wait_closed()
    sockets.remove(socket)


async def post(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer):
        text = await read_post(reader)
        if sys.argv[1] == "broadcast":
            broadcast(sockets, text)
        elif sys.argv[1] == "raw":
            wire = Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
            for socket in sockets:
                socket.transport.write(wire)
        else:
            async with one_at_a_time:
                for socket in list(sockets):
                    await socket.send(text)
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")


async def main() -> None:
    posts = await asyncio.start_server(post, LOOPBACK, 0)
    async with serve(follow, LOOPBACK, 0, compression=None, ping_interval=None) as server:
        [listening] = server.sockets
        print(f"Sockets on {LOOPBACK}:{listening.getsockname()[1]}")
        print(f"POST to {posts.sockets[0].getsockname()[1]}")
        await server.serve_forever()


uvloop.run(main())
