"""This module reads a room full of websockets from one thread, as cheaply as it can.

What this costs is added to both sides of every ratio, and would flatter it.
"""

import select
import socket
from pathlib import Path
from time import perf_counter

from benchmarks.rig.bench import LOOPBACK, Bench, Fault

PATIENCE_SECONDS = 10.0
TEXT, BINARY, PING, PONG = 0x1, 0x2, 0x9, 0xA


def upgrade(port: int, address: str) -> bytes:
    return (
        f"GET {address} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


def connect(port: int, *, narrow: bool = False, address: str = "/ws/hall/") -> socket.socket:
    connection = socket.socket()
    if narrow:  # Loopback's own buffers would take megabytes, and hide a stall.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1460)
    connection.settimeout(60)
    connection.connect((LOOPBACK, port))
    connection.sendall(upgrade(port, address))
    head, ending, _ = connection.recv(1024, socket.MSG_PEEK).partition(b"\r\n\r\n")
    if not (ending and head.startswith(b"HTTP/1.1 101")):
        raise Fault(f"A websocket was refused: {head!r}")
    connection.recv(len(head + ending))
    connection.setblocking(False)
    return connection


class Screen:
    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.snapshot = b""
        self._unread = b""

    def read(self) -> bool:
        """Read what has arrived. Return false once the server has hung up."""
        try:
            arrived = self.connection.recv(65_536)
        except ConnectionError:
            return False
        data = self._unread + arrived
        while len(data) >= 2:
            start, size = 2, data[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            kind, payload, data = data[0] & 0xF, data[start : start + size], data[start + size :]
            if kind in (TEXT, BINARY):
                self.take(payload)
            elif kind == PING:
                self.connection.send(bytes([0x80 | PONG, 0x80 | size, 0, 0, 0, 0]) + payload)
        self._unread = data
        return bool(arrived)

    def take(self, payload: bytes) -> None:
        if payload.startswith(b'{"type":"snapshot"'):
            self.snapshot = payload


class Room:
    """The room holds every screen of a run. All are read together, so no server drops them."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._epoll = bench.enter_context(select.epoll())
        self._screens: dict[int, Screen] = {}

    def seat(self, port: int, count: int) -> list[Screen]:
        screens = []
        for _ in range(count):
            screen = Screen(self._bench.enter_context(connect(port)))
            self._screens[screen.connection.fileno()] = screen
            self._epoll.register(screen.connection, select.EPOLLIN)
            screens.append(screen)
            self._read(0)
        return screens

    def _read(self, seconds: float) -> list[Screen]:
        ready = [self._screens[number] for number, _ in self._epoll.poll(max(seconds, 0))]
        for screen in ready:
            if not screen.read():
                self._epoll.unregister(screen.connection)
        return ready

    def idle(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._read(left)

    def wait(self, screens: list[Screen], sign: bytes, patience: float = PATIENCE_SECONDS) -> int:
        """Wait for each screen to get a snapshot with `sign` in it. Return how many did not."""
        waiting, end = set(screens), perf_counter() + patience
        while waiting and (left := end - perf_counter()) > 0:
            waiting.difference_update(each for each in self._read(left) if sign in each.snapshot)
        return len(waiting)


class Stalled:
    """These sockets never read what they are sent."""

    def __init__(self, port: int, count: int, address: str = "/ws/hall/") -> None:
        self._sockets = [connect(port, narrow=True, address=address) for _ in range(count)]
        self._ends = {(port, each.getsockname()[1]) for each in self._sockets}

    def queued(self) -> list[int]:
        """Return the bytes that the kernel cannot deliver to each socket that is still open."""
        rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
        found = {
            ends: int(queues[:8], 16)
            for _, local, remote, state, queues, *_ in rows
            if (ends := (int(local[-4:], 16), int(remote[-4:], 16))) in self._ends and state == "01"
        }
        return list(found.values())

    def say(self, frame: bytes) -> None:
        for each in self._sockets:
            each.send(frame)

    def close(self) -> None:
        for each in self._sockets:
            each.close()
