from playwright.sync_api import expect

from tests.planning.programs import evening_prices
from tests.planning.test_in_a_browser import loaded, look, press
from tests.planning.test_review import BOOK, leaner_file


def test_a_manager_sees_changes_first_and_errors_in_hall_words(new_page, hall):
    page = new_page("manager", f"/price-lists/{evening_prices(hall)['id']}/")
    dialog = page.locator("dialog[open]")
    price = loaded(page.get_by_label("6 ON Regular Book", exact=True))
    price.fill("2000000")
    press(page, "Save the prices")
    expect(page.locator(".field-error, .form-error")).to_have_text(["Enter $1,000,000.00 or less."])
    price.fill("80")
    press(page, "Save the prices")
    expect(dialog).to_contain_text("$80.00 is far from $8.00")
    look(page, "price-question")
    press(dialog, "Go back")
    expect(page.get_by_text("Nothing was changed.")).to_be_visible()
    assert evening_prices(hall)["prices_cents"][BOOK] == 8_00
    price.fill("8.50")
    press(page, "Save the prices")
    expect(dialog).to_contain_text("$8.00 → $8.50")
    press(dialog, "Make the change")
    expect(page.get_by_text("The prices are saved.")).to_be_visible()

    page.goto("/pots/letter-x/edit/")
    loaded(page.get_by_label("The count", exact=True)).fill("7")
    press(page, "Save the pot")
    expect(page.locator(".form-error")).to_contain_text("Letter X takes 8 numbers")
    look(page, "broken-program")

    file = {"name": "hall.json", "mimeType": "application/json", "buffer": leaner_file(hall)}
    page.goto("/set-up-file/")
    loaded(page.get_by_label("Set-up file")).set_input_files(file)
    press(page, "Import")
    expect(dialog).to_contain_text("The Letter X pot is retired, holding $50.00")
    look(page, "import-question")
    press(dialog, "Import the file")
    expect(page.get_by_text("Imported the house rules")).to_be_visible()
    assert evening_prices(hall)["prices_cents"][BOOK] == 9_00
