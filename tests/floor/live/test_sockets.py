import json
import threading

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from core import commands
from core.audit.models import AuditHead
from floor.live import feed, health, loops, process, roster
from hall.details.selectors.hall import audit_head
from tests.support.processes import wait_until
from tests.support.server import running_server


@commands.command("tested", urgent=True)
def urgent_write(*, actor=None):
    pass


@commands.command("tested")
def calm_write(*, actor=None):
    pass


@pytest.fixture
def only_when_told(monkeypatch):
    """The feed never looks by itself, so whatever arrives was announced."""
    monkeypatch.setattr(feed, "LOOK_SECONDS", 3600)


@pytest.fixture
def quick_heartbeats(monkeypatch):
    monkeypatch.setattr(process, "HEARTBEAT_SECONDS", 0.05)


def test_a_new_socket_gets_the_hall_at_once_and_then_each_change(clock, only_when_told, server):
    screens = [server.follow() for _ in range(3)]
    assert [screen.message()["version"] for screen in screens] == [0, 0, 0]
    urgent_write()
    assert [screen.snapshot()["version"] for screen in screens] == [1, 1, 1]
    calm_write()
    assert screens[0].snapshot() == json.loads(feed.Framer().build().text)


def test_a_new_socket_is_told_the_present_time_however_old_the_snapshot(clock, server):
    built = server.follow().snapshot()
    clock.shift(3600)
    assert built["at"] == "2027-03-01T15:00:00Z"
    assert server.follow().snapshot() == built | {"at": "2027-03-01T16:00:00Z"}


def test_calm_writes_wait_their_turn_and_an_urgent_one_does_not(
    only_when_told, server, monkeypatch
):
    monkeypatch.setattr(feed, "CALM_GAP_SECONDS", 3600)
    screen = server.follow()
    screen.snapshot()
    for _ in range(20):
        calm_write()
    urgent_write()
    assert screen.snapshot()["version"] == 21


def test_heartbeats_carry_the_version(quick_heartbeats, server):
    screen = server.follow()
    urgent_write()
    screen.snapshot(lambda snapshot: snapshot["version"] == 1)
    assert screen.message() == {"type": "heartbeat", "version": 1}


def test_a_write_that_nobody_announced_still_arrives(server, monkeypatch):
    screen = server.follow()
    screen.snapshot()
    monkeypatch.setattr(commands, "_publisher", None)
    urgent_write()
    assert screen.snapshot()["version"] == 1


def test_a_restore_makes_screens_reconnect_to_the_lower_version(server):
    screen = server.follow()
    urgent_write()
    screen.snapshot(lambda snapshot: snapshot["version"] == 1)
    AuditHead.objects.update(number=0)
    with pytest.raises(ConnectionClosed) as closed:
        screen.snapshot()
    assert closed.value.rcvd.code == 1012
    assert server.follow().snapshot()["version"] == 0


def test_the_socket_is_read_only_and_not_compressed(server):
    screen = server.follow()
    screen.connection.send('{"ball": 7}')
    screen.connection.send(b"\x00")
    urgent_write()
    screen.snapshot(lambda snapshot: snapshot["version"] == 1)
    assert audit_head().number == 1
    assert "Sec-WebSocket-Extensions" not in screen.connection.response.headers


def test_only_the_halls_own_pages_may_open_a_socket(server, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://hall.example"]
    for origin in (server.url, "https://hall.example"):
        assert server.follow(origin=origin).snapshot()["version"] == 0
    for origin in ("http://elsewhere.example", "http://hall.example", "null", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            server.follow(origin=origin)
    with pytest.raises(InvalidStatus, match="403"):
        server.follow("no-such-path/")


def test_sockets_past_the_limit_are_told_to_try_later(server, settings):
    settings.MAX_SOCKETS = 2
    first, second = server.follow(), server.follow()
    first.snapshot(), second.snapshot()
    with pytest.raises(ConnectionClosed) as closed:
        server.follow().message()
    assert closed.value.rcvd.code == 1013
    first.connection.close()
    wait_until(lambda: process.screens().connected == 1)
    assert server.follow().snapshot()["version"] == 0


def test_a_named_screen_is_lost_until_it_returns_or_is_forgotten(
    quick_heartbeats, server, monkeypatch
):
    monkeypatch.setattr(roster, "GRACE", roster.timedelta(0))
    east, west, _ = (server.follow(q) for q in ("?screen=East+wall", "?screen=West", ""))
    wait_until(lambda: process.screens() == roster.Screens(3, ("East wall", "West")))
    east.connection.close(), west.connection.close()
    wait_until(lambda: {lost.name for lost in process.screens().lost} == {"East wall", "West"})
    server.follow("?screen=West")
    process.forget_screen("East wall")
    wait_until(lambda: process.screens() == roster.Screens(2, ("West",)))


def test_a_background_loop_is_woken_by_a_change_and_outlives_a_fault(transactional_db, monkeypatch):
    monkeypatch.setattr(loops, "AFTER_FAULT_SECONDS", 0)
    seen = []

    def step():
        seen.append(audit_head().number)
        if len(seen) == 1:
            raise ValueError("the first step fails")

    with running_server([step]):
        wait_until(lambda: seen == [0, 0])
        calm_write()
        wait_until(lambda: seen == [0, 0, 1])


def test_healthz_answers_for_the_database_and_the_push_path(server):
    healthy = dict.fromkeys(["status", "database", "push", "disk", "clock"], "ok") | {"sockets": 0}
    wait_until(lambda: httpx.get(f"{server.url}/healthz").json() == healthy)


def test_heartbeats_stop_while_the_database_hangs(quick_heartbeats, server, monkeypatch):
    asked, answering = threading.Event(), threading.Event()

    def hanging():
        asked.set()
        answering.wait(60)
        return audit_head()

    monkeypatch.setattr(feed, "HUNG_SECONDS", 0)
    monkeypatch.setattr(feed, "audit_head", hanging)
    assert asked.wait(60)
    assert httpx.get(f"{server.url}/healthz").status_code == 503
    screen = server.follow()
    screen.snapshot()
    with pytest.raises(TimeoutError):
        screen.message(seconds=0.3)
    answering.set()
    assert screen.message()["type"] == "heartbeat"


def test_healthz_warns_before_the_disk_is_full(server, monkeypatch):
    monkeypatch.setattr(health, "LOW_DISK_BYTES", 2**62)
    answer = httpx.get(f"{server.url}/healthz")
    assert answer.status_code == 200
    assert answer.json()["status"] == answer.json()["disk"] == "degraded"


def test_healthz_fails_where_nothing_pushes(client, db):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["push"]) == (503, "down")
