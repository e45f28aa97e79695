"""A seller's night on a phone."""

from playwright.sync_api import expect

from tests.support.deals import stock
from tests.support.hall import SampleHall
from tests.support.keyboard import scan


def test_a_runner_scans_takes_and_returns_a_deal(transactional_db, clock, new_page):
    hall = SampleHall(clock)
    stock(hall, "LL-4471", name="Lucky Loon")
    hall.open()
    phone = new_page(hall.runner.staff, "/break-opens/", size=(360, 740))
    scan(phone, "LL-4471")
    phone.get_by_role("button", name="Take it, for Evening").click()
    phone.get_by_role("link", name="Return", exact=True).click()
    phone.get_by_label("Unsold tickets").first.fill("500")
    phone.get_by_label("Winners paid from the drawer").first.fill("1000")
    phone.get_by_role("button", name="Return the deal").click()
    expect(phone.locator("#seller")).to_contain_text("+$500.00")
    hall.assert_books_are_sound()
