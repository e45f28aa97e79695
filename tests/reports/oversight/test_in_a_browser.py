from playwright.sync_api import expect

from tests.reports.oversight.test_audit import troubled_game
from tests.support.hall import SampleHall


def test_a_charity_is_assigned_and_a_game_is_replayed(server, clock, new_page):
    hall = SampleHall(clock)
    troubled_game(hall)
    page = new_page("manager", "/charities/")
    page.get_by_role("button", name="Add a charity").click()
    page.locator("#add [name=name]").fill("Band <b>")
    page.locator("#add [name=licence_number]").fill("M-1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="M-1")).to_be_visible()

    page.goto("/tonight/")
    page.get_by_role("button", name="Charity for Evening").click()
    page.locator("[name=charity_id]").select_option(label="Band <b>")
    page.get_by_label("Volunteers").fill("One\nTwo")
    page.locator("#assign-charity").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Volunteers: One, Two")).to_be_visible()

    page.goto(f"/reports/replays/{hall.game_id}/")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#words")).to_contain_text("Correction")
    page.locator("#slider").fill("6")
    page.get_by_role("button", name="Step").click()
    expect(page.locator("#board .called")).to_have_count(5)
    expect(page.locator("#faces .winning")).to_have_count(5)
