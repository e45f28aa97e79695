"""A fire alarm, and a runner who is short and late."""

from datetime import time, timedelta

from playwright.sync_api import expect

from ledger.selectors import balance
from tests.support.cash import deliver, move_cash
from tests.support.forms import fill_in, press
from tests.support.hall import MONDAY, PIN, refused

PHONE = (390, 800)


def refund_everything(desk, receipt):
    desk.get_by_label("Scan each").fill(str(receipt["number"]))
    desk.keyboard.press("Enter")
    press(desk, "Tick everything")
    expect(desk.locator("#total")).to_have_text("$4.00")
    desk.get_by_label("Reason", exact=True).fill("Evacuation")
    press(desk, "Approve and refund")
    fill_in(desk, "Approve", Approved_by="Manager", PIN=PIN)
    expect(desk.locator("#done")).to_contain_text("$4.00 in cash")


def test_the_fire_alarm_goes_in_page_4(server, hall, new_page):
    hall.open()
    tonight, two_days_on, too_late = hall.sell(), hall.sell(), hall.sell()
    for page in ("Page 1", "Page 2", "Page 3"):
        hall.play(page)
    hall.start("Page 4")
    hall.call("1 2")

    office = new_page("manager", "/tonight/")
    press(office, "Pause the hall")
    fill_in(office, "Pause now", Why="Fire alarm")
    expect(office.locator("#tonight")).to_contain_text("has been paused since")
    expect(office.locator("#pause-hall")).to_be_hidden()
    with refused("hall_paused"):
        hall.call("3")
    press(office, "Resume")
    expect(office.locator("#tonight")).not_to_contain_text("paused")
    expect(office.locator("#pause-hall")).to_be_visible()
    assert hall.call("3")["calls"] == [1, 2, 3]

    hall.caller.post("pause/", reason="It is a real fire")
    expect(office.locator("#tonight")).to_contain_text("It is a real fire")
    press(office, "Abandon")
    fill_in(office, "Abandon the session", Reason="Fire in the kitchen")
    expect(office.get_by_role("region", name="Evening")).to_contain_text("Abandoned")
    refund_everything(new_page("cashier", "/refund/"), tonight)
    hall.close()

    hall.set_clock(MONDAY + timedelta(days=2), time(23))
    desk = new_page("cashier", "/refund/")
    refund_everything(desk, two_days_on)
    hall.wait(timedelta(hours=1))
    desk.get_by_label("Scan each").fill(str(too_late["number"]))
    desk.keyboard.press("Enter")
    expect(desk.locator("#deadline")).to_have_text(
        "The last day to collect was Wednesday, March 3."
    )
    summary = hall.manager.get(hall.at("summary/"))
    assert (summary["sales_cents"], summary["since_close"][0]["amount_cents"]) == (20_00, -4_00)


def report(phone, quantity):
    phone.get_by_role("link", name="Report sales").click()
    phone.get_by_label("Share The Wealth").fill(str(quantity))
    expect(phone.locator("[data-total]")).to_have_text(f"${quantity}.00")
    press(phone, "Send the report")
    expect(phone.locator("#runner")).to_contain_text(f"{quantity} × Share The Wealth")


def issue_paper(hall, office):
    deliver(hall, "lightning", "L1")  # Its row comes first, and is left blank.
    office.goto("/stock/")
    press(office, "Record a delivery")
    run = {"First_number": "1", "Last_number": "500"}
    fill_in(office, "Record it", Product="Share The Wealth", Serial="A100", **run)
    expect(office.get_by_role("link", name="A100")).to_be_visible()
    office.get_by_role("link", name="Paper for Evening").click()
    office.get_by_role("link", name="Issue paper").click()
    office.get_by_label("To", exact=True).select_option(label="Runner")
    office.get_by_label("Last number of Share The Wealth").fill("140")
    press(office, "Issue it")
    expect(office.locator("#paper")).to_contain_text("140 in hand")


def test_a_runner_is_short_and_late_and_late_night_opens_on_time(server, hall, new_page):
    hall.open()
    move_cash(hall, "float", 50_00, hall.runner)
    office, phone = new_page("manager"), new_page("runner", "/runner/", size=PHONE)
    issue_paper(hall, office)
    report(phone, 100)
    hall.play("Share The Wealth")
    press(phone, "Pay $50")
    expect(phone.locator("#runner")).to_contain_text("You paid $50")
    assert "Someone else paid it" in hall.hire("other", "runner").client.get("/runner/").text
    report(phone, 40)
    press(phone, "Pay $20")
    expect(phone.locator("#runner")).to_contain_text("You have paid $70.00 in prizes")

    phone.get_by_role("link", name="My cash").click()
    phone.get_by_role("link", name="Count and hand in").click()
    phone.get_by_label("$20", exact=True).fill("2")
    phone.get_by_label("Toonies").fill("10")
    press(phone, "Hand in this count")
    fill_in(phone, "Hand in this count")
    expect(phone.locator("#mine")).to_contain_text("$60.00 short")

    office.goto("/tonight/")
    press(office, "Open Late Night")
    fill_in(office, "Open")
    expect(office.get_by_role("region", name="Late Night")).to_contain_text("Open now")
    office.get_by_role("region", name="Evening").get_by_text("Review and close").click()
    expect(office.locator(".checklist")).to_contain_text("Runner is $60.00 short.")
    press(office, "Sign and close")
    fill_in(office, "Sign as Manager", Reason_or_remarks="We played one game.")
    expect(office.get_by_label("PIN", exact=True)).to_be_visible()
    fill_in(office, "Approve", PIN=PIN)
    expect(office.locator("#summary")).to_contain_text("Signed by Manager and Chairperson")
    assert (balance(f"over_short:{hall.runner.staff.id}"), balance("prizes_owed")) == (60_00, 0)
