"""Till, console, monitor and paymaster together, each in a browser of its own."""

from playwright.sync_api import expect

from core.inspection import find_faults
from ledger.selectors import balance
from tests.support.cash import count, move_cash
from tests.support.hall import PIN


def test_one_game_from_the_sale_to_a_closed_session(server, hall, new_page, console):
    hall.open()
    move_cash(hall, "float", 100_00, hall.paymaster)
    till, payouts = new_page("cashier", "/till/"), new_page("paymaster", "/payouts/")
    monitor = new_page(None, "/monitor/?layout=flashboard", reduced_motion="reduce")
    desk = console()

    for name in ("Printer", "Only print when I ask"):
        till.get_by_role("button", name=name).first.click()
    for receipt in (1, 2):
        for product in ("6 ON Regular Book", "Mini Book"):
            till.locator(".product", has_text=product).click()
        till.keyboard.press("F2")
        expect(till.locator("#basket-head")).to_contain_text(f"Receipt {receipt}")
        expect(till.locator("#figure")).to_contain_text("Change$9.00")

    desk.keys("n 1⏎ 16⏎ 31⏎ 46⏎ 61⏎")
    expect(monitor.locator("#board .called")).to_have_text(["1", "16", "31", "46", "61"])
    desk.keys("b 1⏎")
    expect(monitor.locator("#verdict .winning")).to_have_text(["1", "16", "31", "46", "61"])
    desk.keys("4⏎ aaa c⏎")
    expect(desk.say).to_contain_text("Two winners, $20 each.")
    expect(monitor.get_by_text("2 winners").first).to_be_visible()

    for slip in (1, 2):
        row = payouts.locator(f"[data-slip='{slip}']")
        expect(row).to_contain_text("$20.00")
        row.get_by_role("button", name="Pay cash").click()
        payouts.locator("dialog[open]").get_by_role("button", name="Pay cash").click()
        expect(row).to_have_count(0)

    count(hall.cashier, 22_00)
    count(hall.paymaster, 60_00)
    office = new_page("manager", f"/tonight/{hall.session['id']}/summary/")
    office.get_by_role("button", name="Sign and close").click()
    office.get_by_label("Reason or remarks").fill("A one-game night.")
    office.get_by_role("button", name="Sign as").click()
    office.get_by_label("PIN").fill(PIN)
    office.keyboard.press("Enter")
    expect(office.locator("#summary")).to_contain_text("Signed by Manager and Chairperson")
    figures = ["$22.00", "$40.00", "-$18.00", "$82.00", "$82.00"]
    expect(office.locator(".stats").first.locator(".stat-value")).to_have_text(figures)
    expect(desk.title).to_have_text("No session is open")
    assert (balance("prizes_owed"), find_faults()) == (0, [])
