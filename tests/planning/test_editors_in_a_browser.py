"""An editor opens with all that is stored, and a save changes only what its user changed."""

from playwright.sync_api import expect

PRODUCT = {
    "name": 'Ann\'s "Half" <Book> & Co',
    "kind": "book",
    "faces_per_page": 4,
    "needs_book": False,
    "heading": "Late",
    "pay_level_bp": 50_50,
    "minimum_payout_cents": 12_25,
    "partial": True,
    "on_sale_from": "page-3",
}
EVENT = {"date": "2027-04-01", "session_type": "evening", "name": "Gala", "starts_at": "18:30"}
PRINTER = {"name": "Front", "address": "/dev/usb/lp0", "columns": 32, "has_cash_drawer": True}
CHARITY = {"name": "Band", "licence_number": "L1", "retired": True}
POLICY = {"title": "Pets", "text": "No dogs.\nNo cats."}


def open_editor(page, path, address):
    page.goto(path)
    page.locator(f'[data-values][data-url="/api/v1/{address}"]').click()
    return page.locator("dialog[open]")


def save(dialog):
    # A save rewrites the address before it reloads, which would already count as a navigation.
    with dialog.page.expect_event("load"):
        dialog.get_by_role("button", name="Save").click()


def test_each_editor_changes_only_what_was_typed(new_page, hall):
    page = new_page("manager")
    for path, listing, key, facts, field in (
        ("/products/", "products/", "code", PRODUCT, "name"),
        ("/schedule/", "special-events/", "id", EVENT, "name"),
        ("/printers/", "printers/", "id", PRINTER, "name"),
        ("/charities/", "charities/", "id", CHARITY, "name"),
        ("/policies/", "policies/", "key", POLICY, "title"),
    ):
        before = hall.manager.post(listing, **facts)
        dialog = open_editor(page, path, f"{listing}{before[key]}/")
        expect(dialog.locator(f"[name={field}]")).to_have_value(facts[field])
        dialog.locator(f"[name={field}]").fill("Another")
        save(dialog)
        [after] = [each for each in hall.manager.get(listing) if each[key] == before[key]]
        assert after == before | {field: "Another", "version": after["version"]}


def test_a_field_that_the_form_lacks_is_kept_and_does_not_reach_the_next_record(new_page, hall):
    code = hall.manager.post("products/", **PRODUCT)["code"]
    page = new_page("manager")
    dialog = open_editor(page, "/products/", f"products/{code}/")
    dialog.locator("[name=heading]").evaluate("(control) => control.remove()")
    dialog.get_by_role("button", name="Cancel").click()
    page.locator(f'[data-values][data-url$="/{code}/"]').click()
    dialog.get_by_label("Name").fill("Renamed")
    save(dialog)

    page.locator("[name=heading]").evaluate("(control) => control.remove()")
    page.locator(f'[data-values][data-url$="/{code}/"]').click()
    dialog.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Add a product").click()
    dialog.get_by_label("Name").fill("Fresh")
    save(dialog)
    headings = {each["name"]: each["heading"] for each in hall.manager.get("products/")}
    assert (headings["Renamed"], headings["Fresh"]) == ("Late", "")
