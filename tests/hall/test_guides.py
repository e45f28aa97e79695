"""Each station opens its job's guide, from the manual's own pages."""

import re

from django.conf import settings
from playwright.sync_api import expect

from hall.guides.rendering import guide_address, guide_html
from hall.guides.rules import GUIDES, guide_for


def test_every_guide_is_shown_and_every_link_leads_to_a_heading():
    assert {file.stem for file in settings.ASSETS_DIR.glob("docs/guides/*.md")} == {*GUIDES}
    places = {guide_address(name) for name in GUIDES} | {
        guide_address(name, heading)
        for name in GUIDES
        for heading in re.findall(r'id="guide-([^"]+)"', guide_html(name))
    }
    links = {link for name in GUIDES for link in re.findall(r'href="([^"]*)"', guide_html(name))}
    opened = {guide_address(*guide_for(path, [])) for path in ("/refund/", "/break-opens/")}
    assert set() < links | opened <= places
    assert "second disk" in guide_html("bad-night")


def test_the_station_chooses_the_guide_and_elsewhere_the_job_does():
    assert guide_for("/console/", ["manager"]) == ("caller", "")
    assert guide_for("/drawer/", ["runner"]) == ("runner", "")
    assert guide_for("/", ["cashier", "manager"]) == ("manager", "")


def test_one_key_opens_the_guide_and_the_work_in_hand_stays(hall, new_page):
    hall.open()
    till = new_page("cashier", "/till/")
    till.get_by_role("button", name="6 ON Regular Book").first.click()
    total = till.get_by_role("region", name="Payment").locator("strong").first
    expect(total).to_have_text("$8.00")
    till.keyboard.press("?")
    guide = till.get_by_role("dialog", name="Guide")
    expect(guide.get_by_role("heading", name="A sale")).to_be_visible()
    till.keyboard.press("Enter")
    guide.get_by_role("link", name="a runner does").click()
    expect(guide.get_by_role("heading", name="Break-opens")).to_be_in_viewport()
    till.keyboard.press("Escape")
    expect(guide).to_have_count(0)
    expect(total).to_have_text("$8.00")
    assert hall.manager.get("receipts/") == []


def test_the_caller_can_stop_for_a_bingo_while_the_guide_is_open(hall, new_page):
    hall.open()
    hall.start("Mini 1")
    hall.call("1-5")
    console = new_page("caller", "/console/")
    expect(console.locator("#board .called")).to_have_count(5)
    console.keyboard.press("?")
    expect(console.get_by_role("heading", name="A game")).to_be_visible()
    console.keyboard.press("b")
    expect(console.locator("#entry-label")).to_have_text("Face number")
    expect(console.get_by_role("dialog")).to_have_count(0)


def test_a_players_device_holds_the_players_guide(hall, client):
    assert guide_html("player") in client.get("/play/").text
