import re

from playwright.sync_api import expect

from core.inspection import find_faults
from demo.samples.programs import DUAL_PERM
from hall.details.selectors.hall import the_hall
from hall.details.services.setup import setup_code
from tests.floor.console.conftest import Console
from tests.planning.programs import change_game, game_in
from tests.support.browser import look
from tests.support.faces import RULEBOOK
from tests.support.staff import PASSWORD, PIN, hire


def loaded(control):
    """A control shows before the scripts that work it have run."""
    control.wait_for()
    control.page.wait_for_load_state()
    return control


def press(where, name):
    loaded(where.get_by_role("button", name=name).first).click()


def follow(page, name):
    page.locator("main").get_by_role("link", name=name).first.click()


def found_the_hall(page):
    page.get_by_label("Set-up code").fill(setup_code())
    page.get_by_label("Hall name").fill("Legion Hall")
    for province, zone in (("alberta", "America/Edmonton"), ("ontario", "America/Toronto")):
        page.get_by_label("Province").select_option(province)
        expect(page.get_by_label("Time zone")).to_have_value(zone)
    page.get_by_label("Your name").fill("First Manager")
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    page.get_by_label("PIN").fill(PIN)
    press(page, "Set up the hall")
    expect(page.get_by_role("heading", name="First steps")).to_be_visible()
    look(page, "first-steps", full_page=True)
    press(page, "From nothing")


def schedule_and_price(page):
    press(page, "Add a session")
    dialog = page.locator("dialog[open]")
    dialog.get_by_label("Name").fill("Monday Night")
    dialog.get_by_label("Tue", exact=True).check()
    press(dialog, "Add")
    loaded(page.get_by_role("checkbox", name="Monday")).check()
    page.get_by_role("checkbox", name="Tuesday").uncheck()
    press(page, "Save the week")
    expect(page.locator(".calendar > div").first).to_contain_text("7:00 PM Monday Night")
    expect(page.locator(".calendar > div").nth(1)).to_have_text("Tue, Mar 2")
    look(page, "new-week", full_page=True)
    follow(page, "Next step")
    for name in ("Book", "Free Sheet"):
        press(page, "Add a product")
        dialog.get_by_label("Name").fill(name)
        press(dialog, "Save")
        expect(page.get_by_role("row", name=name).last).to_contain_text("No price yet")
    follow(page, "Next step")
    follow(page, "Set prices")
    loaded(page.get_by_label("Book", exact=True)).fill("2")
    page.get_by_label("Free Sheet", exact=True).fill("0")
    press(page, "Add one")
    page.get_by_label("How many Book").fill("3")
    page.get_by_label("Price for all of it").fill("5")
    expect(page.locator("[data-saving]")).to_have_text("$6.00 singly. Saves $1.00.")
    look(page, "new-prices", full_page=True)
    press(page, "Save the prices")
    follow(page, "Next step")


def import_paper(page):
    follow(page, "Go on without one")
    expect(page.locator(".next-step")).to_contain_text("Step 5 of 6: Write your program")
    page.go_back()
    follow(page, "Import")
    loaded(page.get_by_label("Perm file")).set_input_files(RULEBOOK / "faces.csv")
    page.get_by_label("Name", exact=True).fill("Supplier")
    press(page, "Import")
    follow(page, "Next step")


def write_the_program(page):
    follow(page, "New program")
    page.get_by_label("Program name").fill("Mondays")
    press(page, "Add a game")
    press(page, "Regular game")
    page.get_by_label("Amount").fill("40")
    expect(page.locator("#findings")).to_contain_text("prices Free Sheet with no game")
    expect(page.locator("#boards")).to_contain_text("Breaks even at 20 players")
    press(page, "Add a game")
    press(page, re.compile("^Special A game"))
    expect(page.locator("#findings")).to_contain_text("No mistakes found")
    press(page, "Remove Free Sheet")
    press(page, "Add a game")
    press(page, "Regular game")
    page.get_by_label("Played on").select_option(label="Free Sheet")
    expect(page.get_by_label("Game name")).to_have_value("Free Sheet")
    expect(page.get_by_role("button", name="Remove Free Sheet")).to_be_visible()
    press(page, "Pattern: One Line")
    page.get_by_label("Find a pattern").fill("letter x")
    page.keyboard.press("Enter")
    page.get_by_label("Prize", exact=True).select_option("merchandise")
    expect(page.locator("#findings")).to_contain_text("Mend this. Free Sheet: Say what")
    look(page, "new-program", full_page=True)
    page.get_by_label("What it is").fill("A ham")
    page.reload()
    expect(page.locator("#findings")).to_contain_text("No mistakes found")
    press(page, "Save the program")
    expect(page.locator("main")).to_contain_text("2 games · Monday Night")


def test_a_small_hall_is_built_from_nothing_and_plays_on_imported_paper(new_page, clock):
    page = new_page(None, "/")
    found_the_hall(page)
    schedule_and_price(page)
    import_paper(page)
    write_the_program(page)
    follow(page, "Next step")
    expect(page.locator(".next-step")).to_contain_text("Step 6 of 6: Add your staff")
    hire("chairperson")
    page.goto("/first-steps/")
    look(page, "ready", full_page=True)
    follow(page, "Go to tonight")
    press(page, re.compile("^Open"))
    press(page.locator("dialog[open]"), "Open")
    expect(page.locator("main")).to_contain_text("Open now")

    page.goto("/till/")
    for name in ("Printer", "Only print when I ask", "3 × Book for $5", "Free Sheet"):
        press(page, name)
    expect(page.locator("#figure")).to_contain_text("$5.00")
    page.keyboard.press("F2")
    expect(page.locator("#basket-head")).to_contain_text("Receipt 1")

    page.goto("/console/")
    desk = Console(page)
    desk.keys("n 1⏎ 16⏎ 31⏎ 46⏎ 61⏎ b 1⏎")
    expect(desk.say).to_contain_text("good bingo")
    desk.keys("aaa c⏎")
    expect(desk.say).to_contain_text("One winner, $40.")
    assert find_faults() == []


def test_the_editor_reorders_catches_a_mistake_and_keeps_both_managers_work(new_page, hall):
    hall.manager.post("perms/generate/", name="Supplier", count=5)
    page = new_page("manager", "/programs/regular/")
    press(page, "Move Lightning up")
    press(page, re.compile("^Page 5"))
    page.get_by_label("The MUST GO part").last.uncheck()
    expect(page.locator("#findings")).to_contain_text("Loonie pot has no MUST GO part")
    look(page, "program", full_page=True)
    page.get_by_label("The MUST GO part").first.check()
    page.get_by_label("Faces from the perm").first.select_option("Supplier")
    press(page, "Use Supplier wherever")
    change_game(hall, "Page 2", colour="white")
    press(page, "Save the program")
    press(page, "Keep both")
    expect(page.get_by_role("heading", name="(my copy)")).to_be_visible()
    theirs, _, mine = hall.manager.get("programs/")
    assert game_in(theirs, "Page 2")["colour"] == "white"
    assert [game["name"] for game in mine["games"][5:7]] == ["Lightning", "Page 1"]
    assert [part["must_go"] for part in game_in(mine, "Page 5")["parts"]] == [True, False]
    perms = {paper["perm"] for game in mine["games"] for paper in game["papers"]}
    assert perms == {"Supplier", DUAL_PERM}

    page.goto("/house-rules/")
    loaded(page.get_by_label("Seconds between balls")).fill("9")
    hall.set_rules(pace_seconds=20)
    press(page, "Save the house rules")
    press(page, "Replace theirs with mine")
    expect(page.get_by_text("The house rules are saved.")).to_be_visible()
    assert the_hall().rules.pace_seconds == 9
