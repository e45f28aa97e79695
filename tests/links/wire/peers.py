"""Other halls on real sockets, written from docs/link-protocol.md with a stock websocket."""

import json
import queue
import threading
from contextlib import contextmanager

from websockets.sync.client import connect
from websockets.sync.server import serve

from core.shapes import Input
from links.joining.certificates import host_context, member_context, new_certificate, pin_of
from links.wire.protocol import PROTOCOL

PATIENCE = 60
NOTHING = {"number": 0, "written": ""}
SOME_TIME = "2027-03-01T15:00:00+00:00"


class Note(Input):
    text: str


class Peer:
    def __init__(self, connection):
        self.connection = connection
        self.heard = NOTHING

    def say(self, **fields):
        self.connection.send(json.dumps(fields))

    def answer(self):
        return json.loads(self.connection.recv(PATIENCE))

    def tell(self, topic, number, **body):
        heading = {"topic": topic, "number": number, "written": SOME_TIME}
        self.connection.send(f"{json.dumps(heading)}\n{json.dumps(body)}")

    def message(self):
        """The next message's topic and body, or None at the end of the backlog."""
        text = self.connection.recv(PATIENCE)
        if text == "caught_up":
            return None
        first, _, body = text.partition("\n")
        heading = json.loads(first)
        if "refused" in heading:
            return "farewell", heading
        topic = heading.pop("topic")
        self.heard = heading
        return topic, json.loads(body)

    def backlog(self):
        return dict(iter(self.message, None))

    def farewell(self):
        return next(
            body for topic, body in filter(None, iter(self.message, 0)) if "refused" in body
        )


@contextmanager
def calling(port, **hello):
    url = f"wss://127.0.0.1:{port}/link"
    with connect(url, ssl=member_context(), proxy=None, close_timeout=0.1, max_queue=None) as line:
        peer = Peer(line)
        peer.say(**{"protocol": PROTOCOL, **hello})
        yield peer


def ask(port, **hello):
    with calling(port, **hello) as peer:
        return peer.answer()


@contextmanager
def playing(port, key, heard=NOTHING):
    """A member that has been welcomed. It must still say that it has caught up."""
    with calling(port, purpose="play", key=key, heard=heard) as peer:
        peer.welcome = peer.answer()
        peer.say(heard=heard, restored=False)
        yield peer


class Host:
    """It answers an invitation from `offers`, and puts each member that plays in `members`."""

    def __init__(self):
        certificate, key = new_certificate()
        self.pin, self.offers, self.hellos, self.members = (
            pin_of(certificate),
            [],
            [],
            queue.Queue(),
        )
        tls = host_context(certificate, key)
        self._server = serve(self._answer, "127.0.0.1", 0, ssl=tls, close_timeout=0.1)
        self.address = f"127.0.0.1:{self._server.socket.getsockname()[1]}"
        self._done = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._done.set()
        self._server.shutdown()

    def _answer(self, connection):
        peer = Peer(connection)
        peer.hello = peer.answer()
        self.hellos.append(peer.hello)
        if peer.hello["purpose"] == "play":
            self.members.put(peer)
            self._done.wait()
        elif offer := self.offers.pop(0):
            peer.say(**offer)

    def welcome(self, heard=NOTHING, restored=False):
        peer = self.members.get(timeout=PATIENCE)
        peer.say(heard=heard, restored=restored)
        peer.welcome = peer.answer()
        peer.connection.send("caught_up")
        return peer
