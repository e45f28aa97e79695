"""A manager enters the club's night through the screens, in a hall that has nothing yet."""

from playwright.sync_api import expect

from demo.samples.programs import SINGLE_PERM
from tests.planning.test_in_a_browser import follow, loaded, look, press
from tests.support.faces import RULEBOOK


def fill(page, typed):
    """Type, choose or tick, by label. Of several with one label, the last is the newest."""
    for label, value in typed.items():
        control = page.get_by_label(label, exact=True).last
        if isinstance(value, bool):
            control.set_checked(value)
        elif isinstance(value, list):
            control.select_option(label=value)
        else:
            control.fill(str(value))


def pick(page, button, name):
    page.get_by_role("button", name=button).click()
    page.get_by_role("dialog").get_by_text(name, exact=True).click()


def add_game(page, kind, name, colour, typed=()):
    pick(page, "Add a game", kind)
    fill(page, {"Game name": name, "Colour": [colour], **dict(typed)})


def combine(page, name, typed=()):
    pick(page, "Combine with", name)
    fill(page, dict(typed))


def reads_back(page, words):
    expect(page.locator("#read-back")).to_contain_text(words)


def schedule_it(page):
    press(page, "Add a session")
    dialog = page.locator("dialog[open]")
    dialog.get_by_label("Name").fill("Club Night")
    for day in ("Mon", "Thu"):
        dialog.get_by_label(day, exact=True).check()
    press(dialog, "Add")
    expect(page.locator(".calendar > div").first).to_contain_text("Club Night")


def import_the_paper(page):
    page.goto("/perms/")
    follow(page, "Import")
    loaded(page.get_by_label("Perm file")).set_input_files(RULEBOOK / "faces.csv")
    page.get_by_label("Name", exact=True).fill(SINGLE_PERM)
    press(page, "Import")
    expect(page.get_by_role("heading", name=SINGLE_PERM, exact=True)).to_be_visible()


def _first_half(page):
    add_game(page, "Special", "Early Bird", "Aqua", {"Amount": 25})
    pick(page, "Pattern: Letter X", "One Line")
    combine(page, "Paper with no perm")
    reads_back(page, "each bingo on Early Bird is read back")

    book = {"Sold as": "Single Book", "Amount": 20, "Pot name": "Hot Ball", "Cap": 500}
    add_game(page, "Hot ball", "Hot Ball", "Blue", book)
    page.get_by_text("More rules for this pot").click()
    fill(page, {"It needs the last number called": True})
    press(page, "Add a part")
    fill(page, {"Amount": 30})
    combine(page, "Double card", {"Sold as": "Double Book"})
    combine(page, "Good neighbour")
    reads_back(page, "Session 2 plays for $75.")
    look(page, "editor-hot-ball")

    add_game(page, "Unused columns", "B and O", "Orange", {"Amount": 30})
    combine(page, "Second bingo")
    combine(page, "King or Queen")
    reads_back(page, "the calls are B-7, O-63 and O-70.")

    add_game(page, "Odd/even coverall", "Odd or Even", "Red", {"Amount": 60})
    expect(page.get_by_label("Second bingo")).to_have_count(0)
    add_game(page, "Super Ball", "Super Ball", "Green", {"At most": 70})
    reads_back(page, "is O-63, the prize is $63.")


def _second_half(page):
    limits = {"Price": 2, "Guaranteed minimum": 40, "At most": 125}
    add_game(page, "Share the wealth", "Share The Wealth", "Olive", limits)
    combine(page, "Player of the Event")

    add_game(page, "Bonus balls", "Lucky Sevens", "Yellow", {"Amount": 30})
    for name in ("Several faces", "King or Queen", "Second chance"):
        combine(page, name)
    press(page, "Add an amount")
    fill(page, {"Amount 2": 5, "Amount 3": 10, "Amount 4": 25})
    reads_back(page, "Double Book, alone on a bonus ball, takes $120")
    look(page, "editor-lucky-sevens")

    add_game(page, "Must-go jackpot", "Club Jackpot", "Purple", {"Sold as": "Jackpot Strip"})
    fill(page, {"Price": 2, "The count": ["Up every few sessions"], "Consolation at the cap": 50})
    fill(page, {"Prize beside the pot": ["Share of sales"]})
    fill(page, {"Share": 33.34, "Guaranteed minimum": ""})
    press(page, "Another product")
    fill(page, {"Also on": ["A new product…"], "Sold as": "Jackpot Extra"})
    page.get_by_text("More rules for this pot").click()
    press(page, "Add a monthly play-off")
    fill(page, {"Day": ["Thursday"]})
    reads_back(page, "33.33% of Jackpot Strip and Jackpot Extra sales")

    add_game(page, "Jackpot in tiers", "Coverall in Tiers", "Pink", {"After the last tier": 75})
    for place, (calls, dollars) in enumerate([("52", "300"), ("57", "150")]):
        page.get_by_label("Within this many calls").nth(place).fill(calls)
        page.get_by_label("It pays").nth(place).fill(dollars)
    reads_back(page, "$300 within 52 calls, $150 within 57 calls, else $75")


def write_the_program(page):
    page.goto("/programs/new/")
    _first_half(page)
    page.reload()
    _second_half(page)
    press(page, "Save the program")
    expect(page.locator("main")).to_contain_text("9 games · Club Night")


def set_the_lower_prices(page):
    later = "Price after a player’s first"
    page.goto("/products/")
    for name, typed in {
        "Single Book": {later: 6},
        "Double Book": {later: 12},
        "Odd or Even": {"Price as a trade-in": 0.5},
        "Jackpot Extra": {"A player needs": 2, "Of": ["Jackpot Strip"]},
    }.items():
        press(page.get_by_role("row", name=f"Move {name}"), "Edit")
        dialog = page.locator("#product")
        dialog.get_by_text("Lower prices, and what it needs").click()
        if "Of" in typed:
            press(dialog, "It needs another product")
        fill(dialog, typed)
        press(dialog, "Save")
        press(page, "Make the change")
        expect(page.get_by_text(f"Saved {name}.")).to_be_visible()
