"""The hall's name on the network. Every packet here stays on loopback."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from zeroconf import AddressResolverIPv4, DNSQuestionType, Zeroconf

from bingohall.server import announcing
from bingohall.server.announcing import Announcer
from bingohall.server.serving import Listener
from hall.web.network_name import network_name
from tests.support.processes import free_port

pytestmark = pytest.mark.standalone


@pytest.fixture
def named(settings, tmp_path):
    settings.NETWORK_NAME, settings.DATA_DIR = "", tmp_path
    return settings


def looked_up(name):
    with Zeroconf(interfaces=["127.0.0.1"]) as station:
        answer = AddressResolverIPv4(f"{name}.")
        answer.request(station, 60_000, DNSQuestionType.QM)
        return answer.parsed_addresses()


def test_the_name_follows_a_new_address_and_a_second_hall_does_not_take_it(monkeypatch):
    with ThreadPoolExecutor(1) as apart:  # Playwright may hold this thread's event loop.
        apart.submit(move_and_meet_a_copy, monkeypatch).result()


def move_and_meet_a_copy(monkeypatch):
    name, addresses = f"test-{free_port()}.local", []
    monkeypatch.setattr(announcing, "LISTEN_FOR_OTHERS_MS", 1)
    with closing(Announcer(name, 8000, lambda: addresses)) as hall:
        hall.look()
        assert hall.state.fault == "This PC is on no network."
        for address in ("127.0.0.2", "127.0.0.3"):
            addresses[:] = [address]
            hall.look()
            assert (looked_up(name), hall.state.fault) == ([address], "")

        with closing(Announcer(name, 8000, lambda: ["127.0.0.4"])) as copy:
            with monkeypatch.context() as patient:
                patient.setattr(announcing, "LISTEN_FOR_OTHERS_MS", 60_000)
                copy.look()
            assert "127.0.0.3 has that name" in copy.state.fault
            assert copy.state.addresses == ()


def test_a_hall_keeps_its_name_and_the_practice_hall_has_another(named):
    name = network_name()
    assert re.fullmatch(r"bingo-\d{4}\.local", name)
    assert network_name() == name
    named.NETWORK_NAME = "legion"
    assert network_name() == "legion.local"
    named.PRACTICE = True
    assert network_name() == "practice-legion.local"


@pytest.mark.parametrize(
    ("host", "changed", "announced"),
    [
        ("0.0.0.0", {}, True),
        ("192.0.2.20", {"ALLOWED_HOSTS": [".local"]}, True),
        ("127.0.0.1", {}, False),
        ("0.0.0.0", {"NETWORK_NAME": "off"}, False),
        ("0.0.0.0", {"IN_CONTAINER": True}, False),
        ("0.0.0.0", {"HTTPS": True}, False),
        ("0.0.0.0", {"ALLOWED_HOSTS": ["192.0.2.20"]}, False),
    ],
)
def test_a_name_is_announced_only_where_it_would_be_answered(named, host, changed, announced):
    for setting, value in changed.items():
        setattr(named, setting, value)
    unbound = SimpleNamespace(getsockname=lambda: (host, 8000), family=socket.AF_INET)
    assert bool(Listener(unbound).name) is announced
