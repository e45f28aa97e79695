"""A seller's night on a phone."""

from playwright.sync_api import expect

from tests.support.deals import stock
from tests.support.hall import SampleHall
from tests.support.keyboard import scan


def test_a_runner_scans_takes_and_returns_a_deal(transactional_db, clock, new_page):
    hall = SampleHall(clock)
    stock(hall, "P004471", name="Lucky Loon")
    hall.open()
    phone = new_page(hall.runner.staff, "/break-opens/", size=(360, 740))
    scan(phone, "R000999")
    expect(phone.get_by_text("That is receipt 999.")).to_be_visible()
    scan(phone, "P004471")  # The serial looks like a prize slip.
    phone.get_by_role("button", name="Take it, for Evening").click()
    phone.get_by_role("link", name="Return", exact=True).click()
    phone.get_by_label("Unsold tickets").first.fill("500")
    phone.get_by_label("Winners paid from the drawer").first.fill("1000")
    phone.get_by_role("button", name="Return the deal").click()
    expect(phone.locator("#seller")).to_contain_text("+$500.00")
    hall.assert_books_are_sound()
