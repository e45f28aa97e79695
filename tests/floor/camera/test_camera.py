"""The camera through the real server: its socket, its stills, and Alberta's sheet."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from core import clock
from floor.calling.models import BallSheet
from floor.calling.selectors.ball_sheets import games_on
from floor.camera.jobs import erase_old_stills
from tests.floor.camera.pictures import picture, sent
from tests.support.hall import refused
from tests.support.processes import wait_until


@pytest.fixture(autouse=True)
def at_any_speed(monkeypatch, settings, tmp_path):
    monkeypatch.setattr("floor.camera.rules.LIVE_SECONDS", 3600)
    monkeypatch.setattr("floor.camera.stills.LEAST_FREE_BYTES", 0)
    settings.DATA_DIR = tmp_path


@pytest.fixture
def watch(server):
    address = f"{server.url.replace('http', 'ws', 1)}/ws/camera/"
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(connect(address, proxy=None, **options))


def show(hall, *shades):
    return [hall.caller.put("camera/", **sent(picture(shade)))["shown"] for shade in shades]


def next_picture(monitor):
    monitor.send("next")
    return monitor.recv(30)


def wait_until_shown(monitor, shade):
    wait_until(lambda: next_picture(monitor) == picture(shade), "the picture")


def test_monitors_get_only_the_newest_and_guests_share_the_seats(server, hall, watch, monkeypatch):
    monkeypatch.setattr("floor.camera.consumer.MOST_VIEWERS", 2)
    quick, stalled = watch(), watch()
    assert hall.caller.get("camera/")["status"] == "off"
    assert show(hall, 10, 20, 20) == [False, True, False]
    assert next_picture(quick) == next_picture(stalled) == picture(20)
    for shade in (30, 40, 50):
        show(hall, shade)
        assert next_picture(quick) == picture(shade)
    assert next_picture(stalled) == picture(50)

    with refused("camera_in_use"):
        hall.manager.put("camera/", **sent(picture(60), "another"))
    with refused("bad_input"):
        hall.caller.put("camera/", **sent(picture(60, kind="PNG")))
    with pytest.raises(InvalidStatus):
        watch(origin="http://elsewhere.example")
    with pytest.raises(ConnectionClosed, match="Too many screens"):
        watch().recv(30)

    monkeypatch.setattr("floor.camera.rules.LIVE_SECONDS", -1)
    assert hall.caller.get("camera/")["status"] == "stopped"
    hall.caller.delete("camera/")
    wait_until(lambda: hall.caller.get("camera/")["status"] == "off", "the camera to be forgotten")


def test_a_still_costs_no_query_and_is_kept_for_the_halls_period(server, hall, watch, monkeypatch):
    def queries_of(ball):
        with CaptureQueriesContext(connection) as queries:
            hall.call(ball)
        return len(queries)

    def stills():
        return hall.caller.get(hall.in_game("stills/"))

    hall.set_rules(still_days=3)
    hall.open()
    hall.start("Page 2")
    hall.call("1")
    with_no_camera = queries_of("2")
    show(hall, 10, 20)
    wait_until_shown(watch(), 20)
    assert queries_of("3") == with_no_camera
    with refused():
        hall.call("3")
    monkeypatch.setattr("floor.camera.rules.LIVE_SECONDS", -1)
    hall.call("4")
    hall.correct(3, 5)
    [still] = wait_until(stills, "the still")
    kept = hall.auditor.client.get(still["url"])
    assert (still["ball"], kept["Content-Type"], kept.content) == (3, "image/jpeg", picture(20))
    steps = hall.auditor.get(hall.in_game("replay/"))["steps"]
    assert [step["still_url"] for step in steps] == [None, None, still["url"], None, still["url"]]

    for days, doubt in ((3, None), (400, "ahead")):
        with clock.fixed_at(clock.now() + timedelta(days=days), doubt):
            erase_old_stills()
        assert stills() == [still]
    with clock.fixed_at(clock.now() + timedelta(days=4)):
        assert erase_old_stills() == "Erased 1 still."
    assert stills() == []
    assert hall.auditor.client.get(still["url"]).status_code == 404


def test_a_lost_picture_starts_a_sheet_from_the_moment_that_it_stopped(alberta):
    alberta.open()
    alberta.start("Page 2")
    here, caller = f"sessions/{alberta.game['session_id']}/", alberta.caller
    alberta.call("1")
    alberta.wait(10)
    alberta.call("2")
    alberta.wait(2)
    caller.post(f"{here}picture-losses/", seconds=6)
    with refused("sheet_open"):
        caller.post(f"{here}picture-losses/", seconds=6)
    alberta.call("3")
    sheet = BallSheet.objects.get()
    assert [game.balls for game in games_on(sheet)] == [[2, 3]]
    with refused("no_witness"):
        caller.post(f"ball-sheets/{sheet.id}/sign/")
    assert "The volunteer" in caller.client.get(f"/records/?session={sheet.session_id}").text
    assert caller.post(f"{here}ball-sheets/", witness="Val")["id"] == sheet.id
    assert caller.post(f"ball-sheets/{sheet.id}/sign/")["witness"] == "Val"

    # A second takes no ball from the first, and with no ball on it needs no volunteer.
    caller.post(f"{here}picture-losses/", seconds=60)
    second = BallSheet.objects.get(signed_at=None)
    assert games_on(second) == []
    caller.post(f"ball-sheets/{second.id}/sign/")
