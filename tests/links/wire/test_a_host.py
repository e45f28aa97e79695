"""A real host's port, called by members and by strangers."""

import socket
from contextlib import ExitStack
from unittest.mock import patch

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.server import ServerProtocol

from bingohall.doctor.links import links
from bingohall.linking.port import STRANGERS_AT_ONCE, Allowance
from bingohall.server.last_start import Start
from core.audit.models import AuditEntry
from core.commands import command
from links.joining.models import Link, LinkedHall
from links.joining.rules import read_code
from links.wire.line import Line
from links.wire.outbox import send
from links.wire.protocol import MOST_BYTES_FROM_MEMBER, PROTOCOL
from tests.links.support import TERMS
from tests.links.wire.peers import PATIENCE, SOME_TIME, Note, ask, calling, playing
from tests.support.hall import refused
from tests.support.processes import free_port, wait_until
from tests.support.server import running_server

NORTH, SOUTH, WRONG = "a" * 64, "b" * 64, "c" * 64


@command("test.told")
def tell(topic, text, to=None, urgent=True):
    send(Link.objects.get(), topic, Note(text=text), to, urgent=urgent)


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def connected():
    return [hall.number for hall in LinkedHall.objects.filter(connected=True)]


def verdict(served_on="127.0.0.1"):
    [finding] = links(Start(host=served_on, http_port=8000), running=True)
    return finding.state


class Hosting:
    def __init__(self, hall):
        self.manager, self.port = hall.manager, free_port()
        terms = TERMS.model_dump()
        made = self.manager.post(
            "links/", name="Big", terms=terms, address="127.0.0.1", port=self.port
        )
        self.at = f"links/{made['id']}/"

    @property
    def state(self):
        return self.manager.get(self.at)

    def invite(self, **whom):
        return read_code(self.manager.post(f"{self.at}invitations/", **whom)["code"]).secret

    def let_in(self, key, **whom):
        wait_until(lambda: is_open(self.port))
        return ask(self.port, purpose="join", key=key, secret=self.invite(**whom))["number"]


@pytest.fixture
def host(transactional_db, hall):
    return Hosting(hall)


def test_a_hall_is_invited_once_revoked_and_let_back(host, hall):
    port = host.port
    with ExitStack() as stack:
        with socket.create_server(("127.0.0.1", port)):
            stack.enter_context(running_server())
            assert f"using port {port}" in host.state["trouble"]
            assert verdict() == "bad"
        wait_until(lambda: not host.state["trouble"])
        assert [verdict(), verdict("0.0.0.0")] == ["warn", "good"]
        page = httpx.get(f"https://127.0.0.1:{port}/healthz", verify=False, trust_env=False)
        assert (page.status_code, page.text) == (404, "This port is for linked halls.\n")

        def join(secret, key=NORTH, **more):
            return ask(port, purpose="join", key=key, secret=secret, **more)

        replaced, secret = host.invite(name="North"), host.invite(name="North")
        assert join(replaced)["refused"] == "invitation_cancelled"
        assert "Ask its manager to upgrade" in join(secret, protocol=PROTOCOL + 1)["words"]
        assert "North runs a newer release" in host.state["invitations"][0]["trouble"]
        assert ask(port, purpose="look", key=NORTH, secret=secret)["number"] is None
        assert join(secret)["number"] == join(secret)["number"] == 2
        assert join(secret, SOUTH)["refused"] == "invitation_used"
        late = host.invite(name="South")
        hall.stay_in_use(8)
        assert join(late, SOUTH)["refused"] == "invitation_expired"

        assert "Upgrade this" in ask(port, purpose="play", key=NORTH, protocol=0)["words"]
        wait_until(lambda: "older release" in host.state["halls"][1]["trouble"])
        with playing(port, NORTH) as north:
            host.manager.post(f"{host.at}halls/2/revoke/", reason="March is unpaid.")
            assert north.farewell() == {"refused": "revoked", "words": "March is unpaid."}
        assert ask(port, purpose="play", key=NORTH)["refused"] == "revoked"
        assert join(secret)["refused"] == "invitation_used"
        with refused("bad_input"):
            host.invite(name="north")
        assert host.let_in(SOUTH, hall=2) == 2
        assert ask(port, purpose="play", key=NORTH)["refused"] == "unknown_key"

        assert host.let_in(NORTH, name="East") == 3
        with playing(port, SOUTH) as north:
            north.backlog()
            tell("note", "the last statement")
            host.manager.post(f"{host.at}close/")
            assert north.farewell()["refused"] == "closed"
        assert "yet to be told" in host.state["halls"][2]["trouble"]
        with playing(port, NORTH) as east:
            assert (list(east.backlog()), east.farewell()["refused"]) == (
                ["note", "link"],
                "closed",
            )
        wait_until(lambda: not is_open(port))
    told = str([host.state, *AuditEntry.objects.values_list("facts", flat=True)])
    assert [each for each in (secret, NORTH, SOUTH, "PRIVATE") if each in told] == []


def test_messages_cross_once_and_resume_where_they_left_off(host, notes, monkeypatch):
    port = host.port
    with running_server():
        assert [host.let_in(NORTH, name="North"), host.let_in(SOUTH, name="South")] == [2, 3]
        tell("note:1", "stale")
        tell("note:1", "for all")
        tell("note:2", "for South", to=3)
        with playing(port, NORTH) as north:
            backlog = north.backlog()
            assert (list(backlog), backlog["note:1"]) == (["link", "note:1"], {"text": "for all"})

            notes.stuck = ("early", "faulty")
            north.tell("note:1", 5, text="early")
            north.tell("note:2", 6, text="faulty")
            north.tell("link", 7, **backlog["link"] | {"name": "Spoken as the host"})
            for number, text in ((9, "new"), (9, "repeated"), (8, "old")):
                north.tell("note:3", number, text=text)
            assert connected() == [1]
            north.connection.send("caught_up")
            wait_until(lambda: connected() == [1, 2])
            assert notes == [(2, "new")]
            assert (host.state["name"], len(host.state["stuck"])) == ("Big", 3)
            notes.stuck = ()
            wait_until(lambda: len(host.state["stuck"]) == 1)
            assert {text for _, text in notes} == {"new", "early", "faulty"}

            tell("note:3", "calmly", urgent=False)
            assert north.message() == ("note:3", {"text": "calmly"})
            with monkeypatch.context() as elsewhere:
                elsewhere.setattr("links.wire.outbox.carrier", None)
                tell("note:4", "from a command line")
            assert north.message()[0] == "note:4"
        wait_until(lambda: connected() == [1])

    tell("note:5", "while it was off")
    LinkedHall.objects.update(connected=True)  # As a kill would leave it.
    with running_server():
        assert connected() == [1]
        with playing(port, NORTH, north.heard) as north:
            assert north.welcome == {
                "heard": {"number": 9, "written": SOME_TIME},
                "restored": False,
            }
            assert list(north.backlog()) == ["note:4", "note:5"]

        # North has heard a message that this host, as restored, never wrote.
        lost = north.heard | {"written": "2027-03-02T01:00:00+00:00"}
        with calling(port, purpose="play", key=NORTH, heard=lost) as north:
            assert north.answer()["restored"]
            north.say(heard=lost, restored=True)
            assert len(north.backlog()) == 5
            north.tell("note:1", 2, text="early")
            north.tell("note:3", 3, text="from a backup")
            north.tell("note:3", 4, text="since")
            wait_until(lambda: len(notes) == 5)
        assert notes[3:] == [(2, "from a backup"), (2, "since")]
        assert host.state["halls"][1]["restored_at"]


def test_strangers_floods_and_silence_shut_out_no_member(host, notes, monkeypatch):
    # Nothing that is spent comes back, so the limits do not depend on this machine's speed.
    monkeypatch.setattr("bingohall.linking.port.monotonic", lambda: 0)
    monkeypatch.setattr("bingohall.linking.port.GREETING_SECONDS", PATIENCE * 2)
    monkeypatch.setattr("bingohall.linking.port.MESSAGES", (5, 0))
    monkeypatch.setattr("bingohall.linking.port.CALLS", (1_000, 0))
    port = host.port
    with running_server(), ExitStack() as idle:
        host.let_in(NORTH, name="North")
        host.let_in(SOUTH, name="South")
        crowd = [
            idle.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            for _ in range(STRANGERS_AT_ONCE + 1)
        ]
        assert crowd[0].recv(1) == b""
        tries = [ask(port, purpose="look", key=WRONG, secret=WRONG)["refused"] for _ in range(11)]
        assert tries == ["unknown_invitation"] * 10 + ["too_many_tries"]
        for junk in ({"padding": "x" * 5_000}, {"heard": [[]]}):
            with pytest.raises(ConnectionClosed):
                ask(port, purpose="play", key=NORTH, **junk)

        with playing(port, NORTH) as north, pytest.raises(ConnectionClosed):
            north.tell("note", 1, text="x" * (MOST_BYTES_FROM_MEMBER + 1_000))
            north.farewell()
        with playing(port, NORTH) as north:
            for number in range(1, 10):
                north.tell("note", number, text=str(number))
            assert north.farewell()["refused"] == "too_fast"
        assert [text for _, text in notes] == ["1", "2", "3"]

        with playing(port, SOUTH) as south:
            south.connection.send("caught_up")
            wait_until(lambda: connected() == [1, 3])
            monkeypatch.setattr("links.wire.line.BEAT_SECONDS", 0.02)
            with south.connection.protocol_mutex:  # It answers no ping, and does not close.
                wait_until(lambda: connected() == [1])


def test_an_allowance_comes_back_with_time(monkeypatch):
    now = 0
    monkeypatch.setattr("bingohall.linking.port.monotonic", lambda: now)
    allowance = Allowance(2, 0.5)
    assert [allowance.spend(owner) for owner in "aaab"] == [True, True, False, True]
    now = 2
    assert [allowance.spend("a"), allowance.spend("a")] == [True, False]


def test_only_the_newest_on_each_topic_waits_for_a_stalled_hall():
    websocket = ServerProtocol(state=State.OPEN)
    line = Line(websocket)
    with patch.object(websocket, "send_text") as sent:
        line.pause_writing()
        for topic, text in (("game", b"first"), ("link", b"second"), ("game", b"third")):
            line.write(text, topic)
        assert not sent.called
        line.resume_writing()
    assert [call.args[0] for call in sent.call_args_list] == [b"second", b"third"]
