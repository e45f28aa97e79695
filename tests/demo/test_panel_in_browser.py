import re
from datetime import timedelta

from playwright.sync_api import expect

from core.clock import fixed_at, now
from demo.practice.opening import get_ready
from demo.practice.shift import the_shift
from demo.robots import crowd
from hall.staff.credentials import PRACTICE_PIN
from tests.demo.conftest import small_practice_hall
from tests.floor.console.conftest import Console
from tests.support.processes import wait_until
from verification.claims.models import Claim
from verification.prizes.models.prizes import Prize


def test_a_caller_needs_only_the_panel_and_a_robot_takes_over_when_they_go(
    clock, server, new_page, monkeypatch
):
    monkeypatch.setattr("demo.practice.opening.sessions_just_past", lambda *_: [])
    monkeypatch.setattr(crowd, "FALSE_CHANCE", 0)
    with monkeypatch.context() as until_ready:
        until_ready.setattr("demo.loops.the_shift", lambda: None)
        small_practice_hall("page-1", sample="alberta")
        get_ready(None)
        presence = the_shift().presence
        presence.set_pace("off")
    desk = Console(new_page("caller", "/console/"))
    page, cue = desk.page, desk.page.locator(".practice-cue")

    expect(cue).to_contain_text("All 75 balls")
    page.get_by_role("button", name="Fast", exact=True).click()
    expect(page.locator("[data-robots]")).to_have_text("A person is calling")
    desk.keys("n")
    desk.keys("␣⇥ ␣⇥ ␣⇥ Pat⏎")
    page.get_by_label("PIN").fill(PRACTICE_PIN)
    desk.submit("⏎")
    expect(cue).to_contain_text("Loonie indicator")
    desk.keys(f"{cue.locator('.blown').inner_text()[2:]}⏎ n")
    expect(cue).to_contain_text("The blower gives")
    while ball := re.search(r"[BINGO]-(\d+)", cue.inner_text()):
        desk.keys(f"{ball[1]}⏎")
        expect(cue).not_to_contain_text(re.compile(rf"{ball[0]}(?!\d)"))

    expect(cue).to_contain_text("BINGO")
    desk.fits("practice-shout")
    cards = re.findall(r"Face (\d+) · receipt (\d+)", cue.inner_text())
    desk.keys("b" * len(cards) + "aa")
    clock.shift(4)
    desk.keys("c⏎")
    expect(cue).to_contain_text("The checker reads")
    desk.keys("{}⏎ {}⏎".format(*cards[0]))
    assert Claim.objects.first().status == "valid"

    def has_gone():
        with fixed_at(now() + timedelta(seconds=6)):
            return not presence.at("console")

    page.goto("/monitor/")
    wait_until(has_gone, "the console to be given up")
    wait_until(lambda: clock.shift(5) or Prize.objects.exists(), "the robot to close the part")

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/console/")
    page.get_by_role("button", name="Linked game").click()
    page.get_by_role("button", name="Play as a member").click()
    expect(page.locator("#toasts")).to_contain_text("Robot Link is the next game")
    assert page.locator(".practice-band").evaluate("e => e.scrollWidth <= e.clientWidth")
