from playwright.sync_api import expect

from refunds.models import Refund, ReturnedFace
from tests.support.hall import PIN


def test_an_evacuation_is_refunded_page_by_page(new_page, hall):
    hall.open()
    hall.sell(quantity=2)
    hall.sell("Lightning", book_receipt=1)
    hall.play("Page 6")
    hall.start("Page 4")
    hall.manager.post(hall.at("abandon/"), reason="Fire alarm")
    desk = new_page("cashier", "/refund/?receipt=1", allow=["ERR_FAILED"])
    expect(desk.locator("#deadline")).to_have_text("Collect by the end of Wednesday, March 3.")
    expect(desk.locator("#rows s")).to_have_text(["Page 6 played"])
    desk.get_by_role("button", name="One more 6 ON").dblclick()
    # The scan must not press the button that still has the focus.
    desk.keyboard.type("R000002\n")
    desk.get_by_role("button", name="One more Lightning").click()
    expect(desk.locator("#total")).to_have_text("$14.80")
    desk.reload()
    expect(desk.locator("#total")).to_have_text("$14.80")
    expect(desk.get_by_label("Reason", exact=True)).to_have_value("Fire alarm")
    desk.get_by_label("Reason", exact=True).fill("Evacuation")
    desk.get_by_text("Face numbers").click()
    desk.get_by_label("Lightning", exact=True).fill("1, 2")
    desk.get_by_role("button", name="Approve and refund").click()
    desk.get_by_label("PIN").fill(PIN)

    # The answer is lost, and the cashier reloads.
    desk.route("**/api/v1/refunds/", lambda route: route.fetch() and route.abort(), times=1)
    with desk.expect_event("requestfailed"):
        desk.keyboard.press("Enter")
    desk.reload()
    expect(desk.locator("#done")).to_contain_text("$14.80 in cash, from your drawer")
    desk.get_by_role("button", name="Print the slip").click()
    expect(desk.frame_locator(".print-frame").locator("main")).to_contain_text("5 of 6 pages")
    assert (Refund.objects.count(), ReturnedFace.objects.count()) == (1, 2)
