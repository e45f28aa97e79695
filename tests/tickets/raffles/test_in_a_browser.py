"""A runner sells raffle tickets on a phone."""

from playwright.sync_api import expect

from tests.support.hall import SampleHall
from tests.support.network import Late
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

    # The answer to the next sale never comes. After a reload it is told once, and printed.
    phone.route("**/sales/", lambda route: None, times=1)
    phone.get_by_role("button", name="1 for $2").click()
    with phone.expect_request("**/sales/") as held:
        phone.get_by_role("button", name="Sell for $2.00").click()
    assert Late(phone, held.value).arrive() is None
    phone.reload()
    expect(phone.get_by_role("dialog")).to_contain_text("Ticket 7: take $2.00")
    with phone.expect_response("**/raffle-tickets/7/print/?original"):
        phone.get_by_role("button", name="Go on").click()
    hall.assert_books_are_sound()
