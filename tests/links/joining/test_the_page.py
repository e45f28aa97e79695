"""A manager hosts a link, changes it, and invites a hall, in a browser."""

from playwright.sync_api import expect

from links.joining.models import Link
from links.joining.rules import read_code
from tests.support.processes import free_port


def test_hosting_a_link(new_page, hall):
    page, port = new_page("manager", "/links/"), free_port()

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def fill(label, text):
        page.get_by_role("dialog").get_by_label(label).fill(text)

    press("Host a link")
    fill("Name of the link", "Lakeshore")
    fill("Price of a sheet", "2")
    fill("address on the internet", "127.0.0.1")
    fill("Port on this PC", str(port))
    press("Host it")
    expect(page.get_by_text(f"forward TCP port {port}")).to_be_visible()

    press("Change the terms")
    fill("Main prize", "10")
    press("Save")
    expect(page.get_by_text("wins 10% of all halls")).to_be_visible()
    assert Link.objects.get().terms.price_cents == 200

    press("Invite a hall")
    fill("hall's name", "Northside")
    press("Invite")
    expect(page.get_by_text("Send this to Northside")).to_be_visible()
    code = page.locator("#invitation").input_value()
    assert read_code(code).address == f"127.0.0.1:{port}"
    press("I have copied it")
    expect(page.get_by_role("button", name="Cancel the invitation")).to_be_visible()

    press("Join a link")
    fill("Invitation", code)
    press("See the terms")
    expect(page.get_by_text("This hall hosts that link")).to_be_visible()
