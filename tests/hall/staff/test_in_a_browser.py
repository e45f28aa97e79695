from playwright.sync_api import expect

from hall.details.services.setup import setup_code
from tests.support.staff import PASSWORD, PIN, found, hire


def test_from_a_new_hall_to_a_locked_station(new_page):
    page = new_page(None, "/")
    page.get_by_label("Set-up code").fill(setup_code())
    page.get_by_label("Hall name").fill("Legion Hall")
    page.get_by_label("Your name").fill("First Manager")
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    page.get_by_label("PIN").fill(PIN)
    page.get_by_role("button", name="Set up the hall").click()
    expect(page.get_by_role("heading", name="First steps")).to_be_visible()

    page.goto("/staff/")
    page.get_by_role("button", name="Add a person").click()
    dialog = page.locator("#add")
    dialog.get_by_label("Name", exact=True).fill("Volunteer")
    dialog.get_by_label("Username").fill("volunteer")
    dialog.get_by_label("PIN").fill("2580")
    dialog.get_by_label("Cashier").check()
    dialog.get_by_role("button", name="Add").click()
    expect(page.get_by_role("row", name="Volunteer")).to_contain_text("PIN only")

    page.goto("/me/")
    page.get_by_role("link", name="Lock or switch").click()
    expect(page.locator("#lock-state")).to_have_text("Locked")
    page.go_back()
    expect(page.get_by_role("heading", name="Who is working here?")).to_be_visible()
    page.get_by_label("Volunteer").check()
    page.keyboard.type("1111\n")
    expect(page.get_by_text("That PIN is not right.")).to_be_visible()
    page.keyboard.type("2580\n")
    expect(page.get_by_text("You are signed in as volunteer")).to_be_visible()


def test_a_token_is_shown_once_and_the_docs_need_no_internet(new_page):
    found()
    hire("manager")
    page = new_page(None, "/tokens/")
    page.get_by_label("Username").fill("manager")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)  # Until its scripts have loaded.
    page.get_by_role("button", name="Issue a token").click()
    page.get_by_label("Program").fill("Bookkeeping")
    page.get_by_label("Auditor").check()
    page.get_by_role("button", name="Issue", exact=True).click()
    expect(page.locator("#secret")).to_be_visible()
    secret = page.locator("#secret").input_value()
    page.get_by_role("button", name="I have copied it").click()
    expect(page.get_by_role("row", name="Bookkeeping")).to_contain_text(secret[-4:])
    assert secret not in page.content()

    page.get_by_role("link", name="API docs").click()
    page.get_by_role("link", name="backups", exact=True).click()
    expect(page.get_by_text("Download one backup.")).to_be_visible()
