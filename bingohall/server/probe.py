"""This module asks, from another process, whether a server is there. It loads nothing of Django."""

import socket
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
ANSWER_SECONDS = 10
HEALTH = "/healthz"


class Reply(NamedTuple):
    """`status` is None if nothing answered in HTTP. `body` is only the start of a long one."""

    status: int | None
    body: bytes = b""


def is_taken(port: int, address: str = LOOPBACK) -> bool:
    try:
        socket.create_connection((address, port), ANSWER_SECONDS).close()
    except OSError as error:
        return isinstance(error, TimeoutError)
    return True


def get(path: str, port: int, address: str = LOOPBACK) -> Reply:
    try:
        with closing(HTTPConnection(address, port, timeout=ANSWER_SECONDS)) as line:
            line.request("GET", path, headers={"Host": "localhost"})
            with line.getresponse() as response:
                return Reply(response.status, response.read(4096))
    except (OSError, HTTPException):
        return Reply(None)


def is_healthy_within(port: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while get(HEALTH, port).status != 200:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True
