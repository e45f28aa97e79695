"""This module plays a ball camera and its monitors' pictures, in a process of its own."""

import multiprocessing
import select
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle
from multiprocessing.connection import Connection
from random import Random
from time import perf_counter

from PIL import Image, ImageFilter

from benchmarks.rig.bench import Fault
from benchmarks.rig.screens import Screen, Stalled, connect
from benchmarks.rig.staff import Station

ADDRESS = "/ws/camera/"
NEXT = b"\x81\x84\0\0\0\0next"
# These are as in static/floor/camera/.
SIDE, QUALITY, PICTURE_SECONDS = 480, 70, 0.08
WARM_UP_SECONDS = 1.0


@dataclass(frozen=True)
class Filmed:
    seconds: float
    pictures: list[int]  # For each monitor that reads.
    stalled_bytes: int


def grainy_pictures() -> list[bytes]:
    """Return pictures of blurred noise, which take more bytes than a ball in its cradle does."""
    dice, pictures = Random(1), []
    for _ in range(4):
        noise = Image.frombytes("RGB", (SIDE, SIDE), dice.randbytes(SIDE * SIDE * 3))
        content = BytesIO()
        noise.filter(ImageFilter.GaussianBlur(0.9)).save(content, "JPEG", quality=QUALITY)
        pictures.append(content.getvalue())
    return pictures


class Viewer(Screen):
    def __init__(self, connection: socket.socket, true_pictures: list[bytes]) -> None:
        super().__init__(connection)
        self._true_pictures = true_pictures
        self.pictures = 0
        connection.send(NEXT)

    def take(self, payload: bytes) -> None:
        self.pictures += payload in self._true_pictures
        self.connection.send(NEXT)


class Film:
    def __init__(self, station: Station, port: int, monitors: int) -> None:
        self._station, self._port, self._monitors = station, port, monitors
        self.pictures = grainy_pictures()

    @contextmanager
    def rolling(self, results: list[Filmed]) -> Iterator[None]:
        """Send and show pictures meanwhile, and then add what the monitors got to `results`."""
        ours, theirs = multiprocessing.Pipe()
        child = multiprocessing.get_context("fork").Process(target=self._roll, args=[theirs])
        child.start()
        theirs.close()
        try:
            ours.recv()
            yield
            ours.send("stop")
            results.append(ours.recv())
        except (EOFError, BrokenPipeError) as error:
            raise Fault("The camera or its monitors failed.") from error
        finally:
            child.kill()
            child.join()
            ours.close()

    def _roll(self, parent: Connection) -> None:
        bodies = cycle({"jpeg": b64encode(each).decode(), "sender": "b"} for each in self.pictures)
        with ExitStack() as stack:
            epoll = stack.enter_context(select.epoll())
            stalled = stack.enter_context(closing(Stalled(self._port, 1, ADDRESS)))
            viewers: dict[int, Viewer] = {}
            for _ in range(self._monitors):
                connection = stack.enter_context(connect(self._port, address=ADDRESS))
                viewers[connection.fileno()] = Viewer(connection, self.pictures)
                epoll.register(connection, select.EPOLLIN)

            def one_picture() -> None:
                end = perf_counter() + PICTURE_SECONDS
                stalled.say(NEXT)  # Worse than a real one, it goes on asking.
                self._station.ask("PUT", "camera/", next(bodies))
                while (left := end - perf_counter()) > 0:
                    for number, _ in epoll.poll(left):
                        viewers[number].read()

            for _ in range(round(WARM_UP_SECONDS / PICTURE_SECONDS)):
                one_picture()
            for viewer in viewers.values():
                viewer.pictures = 0
            parent.send("rolling")
            began = perf_counter()
            while not parent.poll():
                one_picture()
            counts = [viewer.pictures for viewer in viewers.values()]
            parent.send(Filmed(perf_counter() - began, counts, sum(stalled.queued())))
