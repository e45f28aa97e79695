"""The feed keeps rows between snapshots. What it pushes must equal a snapshot built afresh."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from core import commands
from floor.live import feed, hub
from floor.live.feed import Framer
from floor.live.selectors.snapshot import build_snapshot
from hall.details.selectors.hall import audit_head
from tests.floor.live.test_sockets import calm_write
from tests.support.hall import SampleHall


@pytest.fixture
def compared(monkeypatch):
    """Compares the two after every command, and lists those commands."""
    framer, seal, actions = Framer(), commands._seal, []

    def seal_and_compare(head, action, running):
        seal(head, action, running)
        assert framer.build().text == build_snapshot().model_dump_json(), action
        actions.append(action)

    monkeypatch.setattr(commands, "_seal", seal_and_compare)
    return actions


def test_through_a_whole_game_with_sales_between_its_balls(hall, compared):
    hall.open()
    book = hall.sell()
    hall.sell("Loonie Pot Ticket", book_seen=True)
    hall.indicator(2)
    hall.start("Page 2")
    for ball in (1, 2, 3):
        hall.call([ball])
        mistake = hall.sell("Bonanza", 40, book_seen=True)
        hall.sell("Player's Progressive", 9, book_seen=True)
    hall.cashier.post(f"receipts/{mistake['number']}/void/", reason="Rung up wrongly.")
    hall.correct(3, 4)
    hall.play("Page 2", [book])
    hall.precall()
    assert {"ball.called", "sale.made", "ball.corrected", "claim.declared"} <= set(compared)


def test_a_ball_is_followed_without_reading_the_program_or_the_books(hall):
    hall.open()
    hall.start("Lightning")
    framer = Framer()
    framer.build()
    hall.call([7])
    with CaptureQueriesContext(connection) as queries:
        assert json.loads(framer.build().text)["game"]["calls"] == [7]
    read = " ".join(query["sql"] for query in queries)
    assert "ledger_transfer" not in read
    assert "progressives_pot" not in read


def test_after_a_restore_that_reuses_the_same_entry_numbers(hall):
    hall.open()
    hall.start("Lightning")
    framer = Framer()
    with transaction.atomic():
        hall.sell("Bonanza", 500, book_seen=True)
        lost = framer.build()
        transaction.set_rollback(True)
    hall.call([7, 8])
    assert audit_head().number > lost.version
    assert framer.build().text == build_snapshot().model_dump_json()


def test_when_another_process_writes_and_tells_nobody(clock, server, monkeypatch):
    monkeypatch.setattr(commands, "_publisher", None)
    monkeypatch.setattr(feed, "LOOK_SECONDS", 0.01)
    hall, screen = SampleHall(clock), server.follow()
    hall.open()
    hall.start("Lightning")
    for ball in (1, 2, 3):
        hall.sell("Bonanza", 40, book_seen=True)
        hall.call([ball])
        fresh = hall.snapshot
        assert screen.snapshot(lambda pushed, v=fresh["version"]: pushed["version"] == v) == fresh


def test_a_calm_snapshot_reaches_every_socket_in_turn(server, monkeypatch):
    monkeypatch.setattr(hub, "CALM_SOCKETS", 2)
    screens = [server.follow() for _ in range(5)]
    assert [screen.snapshot()["version"] for screen in screens] == [0] * 5
    calm_write()
    assert [screen.snapshot()["version"] for screen in screens] == [1] * 5
