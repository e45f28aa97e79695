"""A real member, which calls a host."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bingohall.linking.duties import read_duties
from hall.details.models import Hall
from links.joining.models import Link
from links.joining.rules import InvitationCode
from links.joining.services import belonging
from tests.links.support import TERMS, join_a_link
from tests.links.wire.peers import PATIENCE, SOME_TIME, Host
from tests.support.hall import refused
from tests.support.processes import wait_until

LINK = {
    "uid": "1" * 32,
    "name": "Big Link",
    "terms": TERMS.model_dump(),
    "ways": [31],
    "province": "alberta",
    "halls": [{"number": 1, "name": "Central"}, {"number": 2, "name": "North"}],
    "pot_count": 50,
}
NEW, JOINED = ({"link": LINK, "invited": "North", "number": number} for number in (None, 2))


@pytest.fixture
def host(monkeypatch):
    # After a browser's test, Playwright's loop is running in this thread. A server's have none.
    with Host() as listening, ThreadPoolExecutor(1) as apart:
        in_a_thread = SimpleNamespace(run=lambda call: apart.submit(asyncio.run, call).result())
        monkeypatch.setattr(belonging, "asyncio", in_a_thread)
        yield listening


def code_of(host, secret="5" * 32, pin=None):
    return InvitationCode(host.address, pin or host.pin, secret).written()


def test_it_joins_despite_a_lost_answer_follows_its_host_and_leaves(server, hall, host, notes):
    manager, code = hall.manager, code_of(host)
    with refused("wrong_host"):
        manager.post("links/join/", code=code_of(host, pin="0" * 64))
    assert host.hellos == []

    host.offers = [NEW, NEW, None, JOINED, JOINED, NEW]
    assert manager.post("links/look/", code=code)["host"] == "Central"
    with refused("host_unreachable"):
        manager.post("links/join/", code=code)
    at = f"links/{manager.post('links/join/', code=code)['id']}/"
    assert len({hello["key"] for hello in host.hellos}) == 1
    with refused("already_listed"):
        manager.post("links/join/", code=code_of(host, "6" * 32))

    line = host.welcome()
    assert line.backlog() == {"link": {"left": False}}
    line.tell("link", 7, **LINK | {"name": "Bigger", "pot_cents": 550_00})
    line.tell("note", 8, text="new")
    wait_until(lambda: notes and manager.get(at)["connected"])
    assert (manager.get(at)["name"], manager.get(at)["pot_cents"]) == ("Bigger", 550_00)

    line.connection.close()
    line = host.welcome(line.heard, restored=True)
    assert (line.hello["heard"], line.welcome["restored"]) == (
        {"number": 8, "written": SOME_TIME},
        False,
    )
    line.tell("note", 3, text="old")
    wait_until(lambda: notes == [(1, "new"), (1, "old")])

    line.say(refused="releases_differ", words="Upgrade this hall.")
    wait_until(lambda: manager.get(at)["trouble"] == "Upgrade this hall.")
    assert not manager.get(at)["connected"]

    manager.post(f"{at}leave/")
    manager.put(f"{at}address/", address="localhost")
    line = host.welcome({"number": 10**6, "written": SOME_TIME})
    assert (line.welcome["restored"], line.backlog()) == (True, {"link": {"left": True}})
    line.say(refused="left", words="")
    wait_until(lambda: not Link.objects.get().key, seconds=PATIENCE)
    assert manager.get(at)["ended"] == "left"


def test_a_hall_that_has_left_stops_calling_a_host_that_never_answers(hall):
    link = join_a_link()
    Link.objects.update(address="127.0.0.1:1", key="a" * 64)
    hall.manager.post(f"links/{link.id}/leave/")
    assert len(read_duties().hosts) == 1
    hall.stay_in_use(15)
    assert read_duties().hosts == []


def test_a_practice_hall_neither_joins_nor_hosts(hall, host):
    Hall.objects.update(practice=True)
    with refused("practice_hall"):
        hall.manager.post("links/join/", code=code_of(host))
    with refused("practice_hall"):
        hall.manager.post("links/", name="Big", terms=TERMS.model_dump(), address="127.0.0.1")
    assert host.hellos == []
