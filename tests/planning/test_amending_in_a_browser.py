from playwright.sync_api import expect

from tests.support.forms import press
from tests.support.staff import PIN


def test_a_manager_amends_a_session_and_the_room_is_told(new_page, hall):
    hall.open()
    hall.start("Lightning")
    monitor = new_page(None, "/monitor/")
    page = new_page("manager", "/tonight/", allow=["409", "403"])
    page.get_by_role("link", name="Amend").click()
    expect(page.locator("#games > li", has_text="Lightning")).to_contain_text("Too late to change")
    page.get_by_label("Bonanza", exact=True).fill("0.75")
    press(page, "Remove Double Action")
    page.get_by_label("Reason").fill("The paper ran out")
    page.reload()
    press(page, "Amend")
    question = page.get_by_role("dialog")
    expect(question).to_contain_text("Double Action will not be played.")
    question.get_by_role("button", name="Amend the session").click()
    page.get_by_label("PIN").fill(PIN)
    press(page, "Approve")
    expect(page.get_by_role("heading", name="Tonight", exact=True)).to_be_visible()
    expect(monitor.locator("body")).to_contain_text("Bonanza now costs $0.75 (was $0.50).")
