import pytest

from core.errors import Refusal
from links.wire import handlers
from tests.links.wire.peers import Note


class Notes(list):
    """What the topic `note` has brought. It refuses or fails on a note while `stuck` lists it."""

    stuck = ()

    def __call__(self, received):
        text = received.message.text
        if text in self.stuck:
            raise Refusal("not_yet", "Not yet.") if text == "early" else KeyError
        self.append((received.hall, text))


@pytest.fixture
def notes(monkeypatch):
    taken = Notes()
    for sender in ("host", "member"):
        monkeypatch.setitem(handlers._HANDLERS, ("note", sender), handlers.Handler(Note, taken))
    return taken
