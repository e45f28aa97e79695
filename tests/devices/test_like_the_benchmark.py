"""The `house` benchmark's figures mean something only while its devices do as the page does."""

import json
import re
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.rig import devices
from benchmarks.rig.bench import Bench
from tests.support.hall import SampleHall
from tests.support.players import new_player
from tests.support.processes import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The benchmarks need Linux")


def without_names(sent):
    text = re.sub(r"bd_[\w-]+", "TOKEN", json.dumps(sent))
    return json.loads(re.sub(r"device-\d+", "device", text))


def test_the_benchmark_waits_as_long_as_the_page():
    scripts = ("static/hall/js/feed.js", "static/devices/state.js")
    source = "".join((CHECKOUT / each).read_text() for each in scripts)
    for name in ("RECONNECT_MS", "SILENCE_MS", "CATCH_UP_MS", "CHANGES_TOLD"):
        [value] = re.findall(rf"const {name} = (.+?);", source)
        assert json.loads(value) == json.loads(json.dumps(getattr(devices, name)))


def test_the_benchmarks_device_sends_what_the_page_sends(server, clock, new_page):
    hall = SampleHall(clock)
    hall.open()
    person, robot = new_player(hall, paired=False), new_player(hall)
    for player in (person, robot):
        player.buy_at_till()
    page = new_page(None, f"/play/#{person.pairing_code()}", allow=["WebSocket"])
    expect(page.locator("#balance")).to_contain_text("$")
    page.goto("about:blank")
    by_page, by_robot, sockets = [], [], []

    def relay(socket):
        address, hall_side = urlsplit(socket.url), socket.connect_to_server()
        by_page.append(f"SOCKET {address.path}?{address.query}")
        socket.on_message(lambda text: (by_page.append(json.loads(text)), hall_side.send(text)))
        sockets.append(socket)

    def requested(request):
        if "/api/" in request.url:
            by_page.append(f"{request.method} {urlsplit(request.url).path}")

    page.route_web_socket("**/ws/hall/**", relay)
    page.on("request", requested)
    with Bench(quick=True) as bench:
        crowd, pairing = devices.Crowd(bench), {"device_id": robot.device, "token": robot.token}
        page.goto(f"{server.url}/play/")
        device = devices.Device(crowd, urlsplit(server.url).port, pairing, sent=by_robot)

        def both_send(*kinds):
            """A page's requests and its socket's messages race, so their order is left out."""
            for _ in range(600):
                crowd.idle(0.02)
                page.wait_for_timeout(20)
                if min(len(by_page), len(by_robot)) >= len(kinds):
                    break
            crowd.idle(0.1)
            page.wait_for_timeout(100)
            sent = sorted(without_names(by_page), key=str)
            assert sent == sorted(without_names(by_robot), key=str)
            named = [each["type"] if "type" in each else each.split("/")[-2] for each in sent]
            assert sorted(named) == sorted(kinds)
            by_page.clear()
            by_robot.clear()

        def both_daub(calls):
            expect(page.locator("#calls strong")).to_have_text(f"Call {calls}")
            assert not crowd.wait([device], lambda _: len(device.hall["game"]["calls"]) == calls)
            page.click("#daub")
            device.press_daub()

        both_send("play", "hall", "resume", "patterns")
        hall.start("Page 2")
        both_send()
        for ball in (1, 2):
            hall.call([ball])
            both_daub(ball)
            both_send("daub")

        # Nothing of theirs has changed, so they come back without a request.
        sockets[-1].close()
        device.drop()
        hall.call([3])
        both_send("hall", "resume", "daub")
        both_daub(3)
        both_send("daub")

        for player in (person, robot):
            player.buy_at_till("Jackpot")
        both_send("play")
