"""A runner sells raffle tickets on a phone."""

from playwright.sync_api import expect

from tests.support.hall import SampleHall
from tests.support.raffles import FIFTY


def test_a_runner_sells_two_bundles_and_the_prize_grows(transactional_db, clock, new_page):
    hall = SampleHall(clock)
    hall.manager.post("raffles/", **FIFTY)
    hall.open()
    phone = new_page(hall.runner.staff, "/raffles/", size=(360, 740))
    phone.get_by_role("button", name="3 for $5").click()
    phone.get_by_label("How many bundles").fill("2")
    with phone.expect_response("**/raffle-tickets/6/print/?original") as slip:
        phone.get_by_role("button", name="Sell for $10.00").click()
    assert slip.value.ok
    expect(phone.locator("#raffles")).to_contain_text("Tickets 1 to 6")
    expect(phone.locator("[data-raffle=fifty]")).to_contain_text("$5.00")
    hall.assert_books_are_sound()
