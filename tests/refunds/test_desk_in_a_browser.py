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


def test_the_desk_serves_one_player_at_a_time(new_page, hall):
    hall.open()
    for _ in range(3):
        hall.sell()
    hall.sell("Lightning", book_seen=True)
    desk = new_page("cashier", "/refund/?receipt=1")
    on_the_desk = desk.locator("#receipts .badge")
    desk.get_by_role("button", name="They have to leave now").click()
    expect(desk.locator("#done")).to_contain_text("The refund on receipt 1 will be valued")
    desk.keyboard.type("R000002\n")
    expect(on_the_desk).to_have_text(["Receipt 2"])

    # That player walks off, and nobody presses anything before the next receipt is scanned.
    desk.get_by_role("button", name="Tick everything").click()
    expect(desk.locator("#total")).to_have_text("$8.00")
    desk.keyboard.type("R000003\n")
    desk.get_by_role("dialog").get_by_role("button", name="The next player").click()
    expect(on_the_desk).to_have_text(["Receipt 3"])
    expect(desk.locator("#total")).to_have_text("$0.00")
    desk.keyboard.type("R000004\n")
    desk.get_by_role("dialog").get_by_role("button", name="The same player").click()
    expect(on_the_desk).to_have_text(["Receipt 3", "Receipt 4"])
