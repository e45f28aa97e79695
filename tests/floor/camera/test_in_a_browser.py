"""Chromium's fake camera, from the set-up page to a monitor, a still, a freeze and a sheet."""

import pytest
from playwright.sync_api import expect

from floor.calling.models import BallSheet
from tests.floor.console.conftest import Console
from tests.support.browser import look
from tests.support.processes import wait_until

# The page's camera stays open, and gives the same picture again and again.
FREEZE = "() => (CanvasRenderingContext2D.prototype.drawImage = () => undefined)"
PICTURE = "() => document.querySelector('#camera').toDataURL()"


def is_loaded(image):
    expect(image).to_have_js_property("naturalWidth", 480)


@pytest.fixture
def patient_server(monkeypatch):
    """On a busy machine a second can pass between pictures, and a call would then have no still."""
    monkeypatch.setattr("floor.camera.rules.LIVE_SECONDS", 4.0)
    monkeypatch.setattr("floor.camera.stills.LEAST_FREE_BYTES", 0)


def test_a_camera_is_cropped_shown_kept_and_lost(server, alberta, new_page, patient_server):
    alberta.open()
    caller = new_page("caller", "/camera/", reduced_motion="reduce")
    expect(caller.locator("#standing")).to_have_text("No ball camera is in use.")
    caller.get_by_role("button", name="Find the camera").click()
    caller.get_by_label("Size").fill("100")
    caller.get_by_label("Left to right").fill("20")
    caller.get_by_role("button", name="Use this picture").click()
    expect(caller.locator("#standing")).to_have_text("The picture is live, from this page.")
    look(caller, "camera-set-up")

    caller.goto("/console/")
    console, monitor = Console(caller), new_page(None, "/monitor/")
    expect(caller.locator("#equipment")).to_contain_text("Camera on")
    alberta.start("Page 2")
    expect(monitor.locator("#play")).to_be_visible()
    expect(monitor.locator("#camera")).to_have_count(0)
    monitor.mouse.move(5, 5)
    monitor.get_by_label("Ball camera").click()
    expect(monitor.locator("#camera")).to_be_visible()
    assert monitor.locator("#camera").bounding_box() == monitor.locator("#ball").bounding_box()
    first = monitor.evaluate(PICTURE)
    wait_until(lambda: monitor.evaluate(PICTURE) != first, "the picture to move")

    expect(console.title).to_have_text("Call 1 is next")
    console.keys("7⏎")
    expect(monitor.locator("#ball .ball")).to_contain_text("7")
    look(monitor, "camera-monitor")
    wait_until(lambda: alberta.caller.get(alberta.in_game("stills/")), "the still")
    console.keys("f")
    is_loaded(caller.get_by_alt_text("The camera when 7 was entered"))
    console.keys("7")
    expect(caller.locator("#stills .meant")).to_have_text("Entered as 7")
    look(caller, "camera-miscall")
    console.submit("⇥8⏎")

    caller.evaluate(FREEZE)
    expect(monitor.locator("#camera")).to_be_hidden()
    expect(monitor.locator("#ball .ball")).to_contain_text("8")
    expect(caller.locator("#alerts")).to_contain_text("Bring a volunteer up to keep the sheet.")
    console.fits("camera-lost")
    console.keys("o2")
    console.submit("Val⏎")
    assert BallSheet.objects.get().witness == "Val"
    caller.reload()
    expect(monitor.locator("#camera")).to_be_visible()
    caller.close()

    replay = new_page("auditor", f"/reports/replays/{alberta.game['id']}/")
    is_loaded(replay.locator("#still img"))
    replay.get_by_role("button", name="Step").click()
    expect(replay.locator("#words")).to_contain_text("Correction")
    is_loaded(replay.locator("#still img"))
    look(replay, "camera-replay")
