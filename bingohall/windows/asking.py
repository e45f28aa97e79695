"""This module asks a hall on this PC whether it is there."""

import socket
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException

LOOPBACK = "127.0.0.1"


def is_taken(port: int) -> bool:
    with socket.socket() as caller:
        return caller.connect_ex((LOOPBACK, port)) == 0


def status_of(port: int, path: str) -> int | None:
    with closing(HTTPConnection(LOOPBACK, port, timeout=10)) as connection:
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        except (OSError, HTTPException):
            return None


def answers_within(port: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while status_of(port, "/healthz") != 200:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True
