"""Monitors and devices in a Chromium that is stripped of what the oldest browsers lack."""

import json
import re
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from tests.support.players import new_player

ROOM_PAGES = ("/monitor/", "/play/", "/play/turbo/", "/guide/", "/trust/")
LINKED = re.compile(r'(?:src|href)="(/static/[^"]+\.(?:js|css))"')
IMPORTED = re.compile(r'^(?!\s*/?\*).*\b(?:from |import[ (])"([^"]+\.(?:js|css))"', re.MULTILINE)
NEWER_CSS = re.compile(r"(?<=1)(cq[wh]|dvh)|container-type|(?<!-)aspect-ratio")
AGE = """
for (const [owner, names] of [
  [window, "BroadcastChannel SubmitEvent reportError"],
  [SubmitEvent.prototype, "submitter"],
  [AbortSignal, "timeout"],
  [Object, "hasOwn"],
  [Array.prototype, "at findLast toReversed"],
  [Element.prototype, "replaceChildren checkVisibility ariaBusy ariaDisabled ariaSelected"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [HTMLDialogElement.prototype, "showModal close open returnValue"],
]) for (const name of names.split(" ")) delete owner[name];
CSS.supports = () => false;
"""
SIZES = """selector => [...document.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect()).flatMap(({ width, height }) => [width, height])"""


def source_of(address):
    return Path(finders.find(address.removeprefix("/static/"))).read_text(encoding="utf-8")


def test_the_linter_holds_all_that_the_rooms_pages_load_to_their_floor(hall, client):
    floors = json.loads((settings.ASSETS_DIR / "scripts/eslint/floors.json").read_text())
    loaded, waiting = set(), []
    for address in ROOM_PAGES:
        answer = client.get(address)
        assert 'name="any-screen"' in answer.text, address
        assert "ws://testserver wss://testserver" in answer["Content-Security-Policy"]
        waiting += LINKED.findall(answer.text)
    while waiting:
        if (address := waiting.pop()) not in loaded:
            loaded.add(address)
            waiting += [urljoin(address, each) for each in IMPORTED.findall(source_of(address))]
    assert {"/static/turbo/monitor.css", "/static/sales/till/rules.js"} <= loaded
    linted = floors["roomFiles"]
    assert {each for each in loaded if not any(map(PurePosixPath(each).match, linted))} == set()


@pytest.fixture
def old_page(new_page):
    def age_stylesheet(route):
        source = source_of(route.request.url[route.request.url.index("/static/") :])
        route.fulfill(body=NEWER_CSS.sub(r"x\g<0>", source), content_type="text/css")

    def open_page(path, size):
        page = new_page(size=size, reduced_motion="reduce")
        page.add_init_script(AGE)
        page.route("**/*.css", age_stylesheet)
        page.goto(path)
        return page

    return open_page


def test_an_old_monitor_and_an_old_phone_play_a_game(server, hall, new_page, old_page):
    hall.open()
    player = new_player(hall)
    phone = old_page(f"/play/#{player.pairing_code()}", (390, 664))
    phone.get_by_role("tab", name="Account").click()
    phone.get_by_label("Most to spend").fill("10")
    phone.get_by_role("button", name="Set my limit").click()
    expect(phone.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
    phone.keyboard.press("Escape")
    expect(phone.locator("dialog, .backdrop")).to_have_count(0)
    phone.get_by_role("button", name="Set my limit").click()
    phone.get_by_role("button", name="Yes, $10.00 a day").click()
    expect(phone.locator("#limit-now")).to_contain_text("$10.00 a day")

    hall.start("Page 2")
    hall.call([1, 16, 31])
    hall.claim(1)
    old = old_page("/monitor/?layout=flashboard", (1280, 720))
    new = new_page(None, "/monitor/?layout=flashboard", size=(1280, 720), reduced_motion="reduce")
    for monitor in (old, new):
        expect(monitor.locator("#verdict")).to_contain_text("No bingo")
        monitor.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    measured = ".game-body .pattern, .prize, .square"
    assert old.evaluate(SIZES, measured) == pytest.approx(new.evaluate(SIZES, measured), abs=3)
    assert [page.locator("#too-old").count() for page in (phone, old, new)] == [0, 0, 0]


def test_a_browser_that_is_too_old_is_told_what_the_page_needs(server, hall, old_page):
    page = old_page("/sign-in/", (1280, 720))
    expect(page.locator("#too-old")).to_contain_text("too old for the staff pages")
    expect(page.locator("#too-old")).to_contain_text("It can still be a monitor")
    page.add_init_script("delete Promise.any; delete window.CompressionStream;")
    page.goto("/monitor/")
    expect(page.locator("#too-old")).to_contain_text("needs Chrome or Chromium 80, or Safari 14")
