import json

import pytest

from devices import live
from devices.services.daubs import store_presses
from sales.accounts.models import Acknowledgement
from tests.support.hall import SampleHall
from tests.support.players import new_player
from tests.support.processes import wait_until
from tests.support.server import running_server


def playing(clock, count):
    hall = SampleHall(clock)
    hall.open()
    players = [new_player(hall) for _ in range(count)]
    for player in players:
        player.buy()
    hall.start("Page 2")
    hall.call("1 2")
    return hall, players


def say(screen, **message):
    screen.connection.send(json.dumps(message))


def resume(screen, token):
    say(screen, type="resume", token=token)
    return screen.snapshot(lambda message: message["type"] == "resumed")["changed"]


def stored(player):
    games = player.get("play/")["games"]
    return next(game["acknowledged"] for game in games if game["name"] == "Page 2")


def test_a_device_is_told_if_it_has_changed_and_only_its_own_presses_count(server, clock):
    hall, (player, moved, silent) = playing(clock, 3)
    own, old, stranger = (server.follow() for _ in range(3))
    before = resume(own, player.token)
    assert before == player.get("play/")["changed"]
    player.buy("Bonanza")
    assert before < resume(own, player.token) == player.get("play/")["changed"]

    token = moved.token
    assert resume(old, token)
    moved.pair()
    assert resume(stranger, "bd_wrong") is None
    for nonsense in ("{", "[]", '{"type": "daub", "game_id": 1e99, "calls": [76]}', b"\xff"):
        own.connection.send(nonsense)
    say(own, type="daub", game_id=999_999, calls=[1])
    for screen in (old, stranger):
        say(screen, type="daub", game_id=hall.game_id, calls=[1, 2])
    assert resume(old, token) is None
    for calls in ([1], [1, 2]):
        say(own, type="daub", game_id=hall.game_id, calls=calls)
        wait_until(lambda calls=calls: stored(player) == calls)
    assert (stored(moved), stored(silent), Acknowledgement.objects.count()) == ([], [], 1)


@pytest.mark.usefixtures("transactional_db")
def test_presses_are_stored_as_the_server_stops(clock, monkeypatch):
    monkeypatch.setattr(live, "STORE_AFTER_SECONDS", 3600)
    hall, [player] = playing(clock, 1)
    with running_server() as server:
        screen = server.follow()
        resume(screen, player.token)
        say(screen, type="daub", game_id=hall.game_id, calls=[1, 2])
        resume(screen, player.token)
        assert stored(player) == []
    assert stored(player) == [1, 2]


@pytest.mark.usefixtures("db")
def test_a_press_that_was_overtaken_does_not_undo_the_later_one(clock):
    hall, (quick, slow) = playing(clock, 2)
    slow.daub()
    hall.call("3 4")
    quick.daub()
    store_presses({(each.device, hall.game_id): (1, 2, 3) for each in (quick, slow)})
    assert (stored(quick), stored(slow)) == ([1, 2, 3, 4], [1, 2, 3])
