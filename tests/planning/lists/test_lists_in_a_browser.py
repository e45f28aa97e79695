"""A manager imports a statement, and settles what is left over."""

from playwright.sync_api import expect

from tests.accounting.books import into_april, spend


def choose(page, text):
    page.set_input_files(
        "#file", {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_a_statement_is_previewed_imported_and_matched_by_hand(transactional_db, hall, new_page):
    for cents, cheque in ((250_00, "101"), (30_00, "102"), (12_00, "103")):
        spend(hall, cents, category="rent", source="bank", reference=cheque)
    into_april(hall)
    page = new_page("manager", "/bank/", allow=["400"])
    page.get_by_role("link", name="Import a statement").click()
    page.wait_for_load_state()
    choose(page, "Date,Description,Amount\n2027-03-02,Fee,five")
    expect(page.locator("#said")).to_contain_text("Line 2: “five”, under “Amount”, is not a number")
    expect(page.locator("#import")).to_be_disabled()
    choose(
        page, "03/02/2027,CHQ 101,250.00,\n03/04/2027,<b>LANDLORD</b>,42.00,\n03/05/2027,FEE,4.95,"
    )
    page.get_by_label("Month first: Mar 2, 2027").check()
    expect(page.locator("#rows")).to_contain_text("<b>LANDLORD</b>")
    page.locator("#import").click()
    expect(page.get_by_role("heading", name="Matched in March 2027")).to_be_visible()
    page.wait_for_load_state()
    for words in ("LANDLORD", "No. 102", "No. 103"):
        page.get_by_role("row").filter(has_text=words).get_by_role("checkbox").check()
    expect(page.locator("#ticked")).to_contain_text("$42.00 in the books")
    page.get_by_role("button", name="Match", exact=True).click()
    expect(page.get_by_text("By hand")).to_be_visible()
