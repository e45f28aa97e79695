"""A socket that has stopped reading."""

import socket
from urllib.parse import urlsplit

from floor.live import feed
from floor.live.hub import Frame
from hall.details.selectors.hall import audit_head
from tests.floor.live.test_sockets import urgent_write

ROUNDS = 40


def test_it_delays_nobody_and_then_skips_to_the_newest_snapshot(server, monkeypatch):
    def bulky_frame(_framer):
        version = audit_head().number
        return Frame(version, f'{{"version": {version}, "padding": "{"x" * 500_000}"}}')

    monkeypatch.setattr(feed.Framer, "build", bulky_frame)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    narrow.connect(("127.0.0.1", urlsplit(server.url).port))
    stalled, reading = server.follow(sock=narrow, max_queue=1), server.follow()
    for version in range(1, ROUNDS + 1):
        urgent_write()
        reading.snapshot(lambda snapshot, wanted=version: snapshot["version"] == wanted)

    caught_up = [stalled.snapshot()["version"]]
    while caught_up[-1] < ROUNDS:
        caught_up.append(stalled.snapshot()["version"])
    assert len(caught_up) < ROUNDS / 2
