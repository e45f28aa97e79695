"""A guest who opens every websocket shuts out neither staff, monitors nor players."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from core.network.askers import Asker, AskerKind
from floor.live import process, seats
from tests.support.players import new_player
from tests.support.processes import wait_until

GUEST, WALL = "127.0.0.66", "127.0.0.20"


@pytest.fixture
def follow(server, settings, monkeypatch):
    settings.MAX_SOCKETS = 4
    monkeypatch.setattr(seats, "MONITOR_SEATS", 12)

    def follow_from(address, name="", **headers):
        """Returns None if there was no room."""
        options = {"source_address": (address, 0), "additional_headers": headers}
        screen = server.follow(f"?screen={name}", **options)
        with suppress(ConnectionClosed):
            screen.snapshot()
            return screen
        assert screen.connection.close_code == 1013
        return None

    return follow_from


@pytest.mark.parametrize("name", ["", "East", "caller-console", "fake{}", "device-{}"])
def test_there_is_room_whatever_a_guest_calls_their_sockets(follow, hall, name):
    hall.open()
    player = new_player(hall)
    for number in range(20):
        follow(GUEST, name.format(number), Cookie=f"sessionid={'x' * 32}")
    assert not follow(GUEST)

    cookie = hall.caller.client.cookies.output(attrs=[], header="", sep=";").strip()
    console = follow(GUEST, "caller-console", Cookie=cookie)
    monitor = follow(WALL, "East")
    device = follow(GUEST, f"device-{player.device}")
    device.connection.send(json.dumps({"type": "resume", "token": player.token}))
    wait_until(lambda: device.message().get("type") == "resumed")

    for number in range(20, 40):
        follow(GUEST, name.format(number))
    hall.sell()
    version = hall.snapshot["version"]
    for screen in (console, monitor, device):
        assert screen.snapshot(lambda each: each["version"] >= version)


def test_a_monitor_that_shares_a_guest_s_address_is_known_by_its_name(follow):
    follow(GUEST, "East").connection.close()
    wait_until(lambda: process.screens().connected == 0)
    for number in range(20):
        follow(GUEST, f"fake{number}")
    assert not follow(GUEST, "another")
    assert follow(GUEST, "East")


def test_strangers_with_an_address_each_give_way_to_a_device_but_not_to_a_stranger(follow):
    first, *_ = [follow(f"127.0.0.{number}") for number in range(60, 64)]
    assert not follow("127.0.0.64")
    assert follow("127.0.0.65", "device-1")
    with pytest.raises(ConnectionClosed) as closed:
        first.snapshot()
    assert closed.value.rcvd.code == 1013


def test_a_guest_can_name_only_a_few_screens_and_no_console():
    def believed(kind, address, names):
        return [name for name in names if room.believed_name(Asker(kind, address), name)]

    room, fakes = seats.Seats(), [f"fake{number}" for number in range(12)]
    assert believed(AskerKind.GUEST, GUEST, ["caller-console", *fakes]) == fakes[:8]
    assert believed(AskerKind.GUEST, WALL, ["East"]) == ["East"]
    assert believed(AskerKind.STAFF, GUEST, ["caller-console"]) == ["caller-console"]


def test_a_socket_that_sends_a_flood_is_closed_and_no_other(follow):
    quiet, loud = follow(WALL), follow(GUEST)
    with pytest.raises(ConnectionClosed):
        for _ in range(2000):
            loud.connection.pong(b"x" * 100)
        loud.snapshot()
    assert quiet.connection.ping().wait(20)
