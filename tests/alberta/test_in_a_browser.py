import os

from playwright.sync_api import expect

from progressives.models import Pot
from progressives.services.pots import save_pot
from sessions.models import Product
from tests.alberta.set_up import FACE_ONE, TOP_ROW
from tests.floor.console.conftest import Console
from tests.support.keyboard import type_by_hand


def look(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", animations="disabled")


def test_us_cash_and_a_braille_card_from_the_till_to_a_tray_count(server, alberta, new_page):
    alberta.set_rules(us_rate_cents=135_00, us_bank_rate_cents=135_00)
    alberta.manager.post("braille-cards/", number=7, numbers=FACE_ONE)
    alberta.open()
    till = new_page("cashier", "/till/")
    expect(till.locator("#us-cash")).to_be_visible()
    type_by_hand(till, "a20$")
    expect(till.get_by_text("Worth $27.00. Change: $19.00.")).to_be_visible()
    look(till, "till-us")
    till.keyboard.press("Enter")
    expect(till.locator("#figure")).to_contain_text("$19.00")
    look(till, "till-sold")
    till.get_by_role("button", name="Braille").click()
    till.get_by_label("Card numbers").fill("7")
    till.get_by_role("button", name="Hand them out").click()
    expect(till.get_by_text("Braille cards out on receipt 1: 7.")).to_be_visible()
    till.goto("/braille/")
    expect(till.locator(".badge", has_text="On receipt 1")).to_be_visible()
    look(till, "braille")

    monitor, console = new_page(None, "/monitor/"), Console(new_page("caller", "/console/"))
    console.keys("o")
    console.fits("console-more")
    console.keys("3y")
    expect(monitor.get_by_text("The attendance for prizes is 1.")).to_be_visible()
    console.keys("o4")
    console.submit("Ham⇥30⏎")
    expect(monitor.get_by_text("Door prize: receipt 1 wins Ham, $30.")).to_be_visible()
    expect(monitor.get_by_text("US$100 is worth")).to_be_visible()
    look(monitor, "monitor-door-prize")

    alberta.start("Page 2")
    expect(console.title).to_have_text("Call 1 is next")
    console.keys("o2")
    console.submit("Val⏎")
    alberta.call(f"70 {TOP_ROW}")
    console.shows(1, 16, 31, 46, 61, 70)
    console.keys("o")
    console.fits("console-more-in-play")
    console.keys("1")
    console.submit("5⇥Pat⏎")
    expect(console.title).to_have_text("The tray prevails")
    expect(console.page.get_by_role("button", name="F Correct the record")).to_be_visible()
    console.fits("console-tray")
    alberta.correct(70, action="remove")
    console.shows(1, 16, 31, 46, 61)
    console.keys("baa")
    alberta.wait(4)
    console.keys("c⏎")
    console.keys("j7⏎")
    expect(console.claims).to_contain_text("A Braille card.")
    console.fits("console-braille")
    console.keys("o2y")

    records = new_page("manager", "/records/")
    expect(records.get_by_text("Signed by Caller")).to_be_visible()
    records.get_by_role("button", name="Give free cards").click()
    records.get_by_label("Why?").fill("Birthday")
    records.get_by_label("Lightning").fill("2")
    look(records, "records-gift")
    records.get_by_role("button", name="Give them").click()
    expect(records.get_by_text("2 × Lightning")).to_be_visible()
    look(records, "records")
    records.get_by_role("link", name="with Val").click()
    expect(records.get_by_text("Certified correct by Caller")).to_be_visible()
    look(records, "ball-sheet")


def test_a_manager_sets_a_pay_level_and_writes_a_clause(server, alberta, new_page):
    page = new_page("manager", "/products/")
    row = page.get_by_role("row").filter(has_text="Lightning")
    row.get_by_role("button", name="Edit").click()
    page.get_by_text("Heading, pay level and drop-in").click()
    page.get_by_label("Pay level").fill("50")
    page.get_by_label("On sale from").select_option(label="Page 1")
    page.get_by_label("For drop-in").check()
    look(page, "product")
    page.get_by_role("button", name="Save").click()
    expect(row).to_contain_text("Pays 50%")
    row.get_by_role("button", name="Edit").click()
    page.get_by_text("Heading, pay level and drop-in").click()
    page.get_by_label("Minimum payout").fill("5")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    page.goto("/policies/required/")
    saved = Product.objects.get(code="lightning")
    assert (saved.level, saved.partial, saved.on_sale_from) == ((50_00, 5_00), True, "page-1")

    look(page, "clauses")
    page.get_by_role("listitem").filter(has_text="Cheating").get_by_role("button").click()
    page.get_by_label("Your wording").fill("You must leave.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("p", has_text="You must leave.")).to_be_visible()


def test_a_bingo_in_the_precall_and_a_new_approval(server, alberta, new_page):
    alberta.set_rules(bingo_in_precall="stop_and_refund_unmarked_cards")
    alberta.open()
    alberta.precall(FACE_ONE)
    console = Console(new_page("caller", "/console/"))
    console.keys("b2⏎")
    expect(console.problem).to_contain_text("Face 2 has no bingo.")
    console.keys("b1⏎")
    expect(console.title).to_have_text("Ask 1 of 2")

    pot = Pot.objects.get(code="letter-x")
    save_pot(actor=None, plan=pot.plan.model_copy(update={"step_cents": 25_00}))
    page = new_page("manager", "/pots/")
    look(page, "pots")
    letter_x = page.get_by_role("region", name="Letter X")
    letter_x.get_by_role("button", name="Record the approval").click()
    page.get_by_label("The regulator’s reference").fill("A-17")
    page.get_by_label("Approved on").fill("2027-02-01")
    page.get_by_role("button", name="Record it").click()
    expect(page.get_by_text("A-17, Feb 1, 2027")).to_be_visible()
