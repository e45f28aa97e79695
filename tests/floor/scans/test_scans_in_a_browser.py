"""A scan is known as a whole at every station, and a quick hand is not taken for one."""

from playwright.sync_api import expect

from sales.accounts.models import PlayerAccount
from sales.till.models.sales import Sale
from tests.support.cash import move_cash, own_drawer
from tests.support.keyboard import press_evenly, scan, stopped_clock
from tests.support.players import new_player
from tests.support.prizes import win_a_line

ACCOUNT = "ANFHX5GN4ZJ3Q"
NOT_OURS = "Not a code of this hall"
ENDINGS = [["Enter", "Enter"], ["Enter", "Control+j"], ["Tab"], []]


def open_account(hall):
    PlayerAccount.objects.filter(code=new_player(hall).code).update(code=ACCOUNT)


def test_no_scan_sells_or_pays_at_the_till(new_page, hall):
    hall.open()
    hall.sell()
    open_account(hall)
    till = new_page("cashier", "/till/")
    notices, figure = till.locator("#notices"), till.locator("#figure")

    def with_a_book(code, *ending, shows, **how):
        till.keyboard.press("Escape")
        till.keyboard.press("a")
        expect(figure).to_contain_text("Total$8.00")
        expect(notices).to_be_empty()
        scan(till, code, *ending, **how)
        expect(notices).to_contain_text(shows)
        expect(figure).to_contain_text("Total$8.00")
        expect(till.locator("#enter")).to_contain_text("Exact cash")

    expect(till.locator("#session")).to_contain_text("Evening")
    for code in ("B417", "417", "b417", "SN 40"):
        with_a_book(code, shows=NOT_OURS)
    with_a_book("B417", gap_ms=120, shows=NOT_OURS)
    # The barcode on a driver's licence has many lines, and its first is only @.
    with_a_book("@", ["Enter", "Control+]", "Enter", *"20", "Enter"], shows=NOT_OURS)
    with_a_book("P000007", shows="That is prize slip 7.")
    for ending in ENDINGS:
        with_a_book("R000001", ending, caps_lock=not ending, shows="Regular book on receipt 1")
    with_a_book(ACCOUNT, shows="The balance is $50.00")
    # These small letters pass for a hand's until the code is whole, and are then taken back.
    with_a_book(ACCOUNT.lower(), ENDINGS[0], gap_ms=200, shows="The balance is $50.00")

    till.keyboard.press("F4")
    till.get_by_label("Reference").fill("A17")
    till.get_by_label("On the card").focus()
    scan(till, "4006381", ENDINGS[0])
    scan(till, "4006381", ENDINGS[0])
    expect(till.locator("#toasts")).to_contain_text(NOT_OURS)
    assert till.locator("#toasts").inner_text().count(NOT_OURS) == 1
    scan(till, "R000001", gap_ms=120)
    expect(till.locator("#toasts")).to_contain_text("That is receipt 1. Finish or close")
    expect(till.get_by_label("On the card")).to_have_value("8.00")
    assert Sale.objects.count() == 1


def test_a_quick_hand_at_the_till(new_page, hall):
    hall.set_rules(us_rate_cents=130_00)
    hall.open()
    till = new_page("cashier", "/till/")
    till.context.add_init_script("window.print = () => {}")
    figure = till.locator("#figure")
    expect(till.locator("#session")).to_contain_text("Evening")
    with stopped_clock(till):
        till.keyboard.press("a")
        till.clock.run_for(50)
        expect(figure).to_contain_text("Total$8.00")
    press_evenly(till, ["$", "Enter"], 20)
    till.get_by_role("button", name="Cancel").click()
    assert not Sale.objects.exists()
    press_evenly(till, [*"8,5", "Enter"], 60)
    expect(figure).to_contain_text("Change$0.50")

    # Nothing prints unasked in this window, where it would swallow the next player's keys.
    expect(till.locator("#notices")).to_contain_text("Not printed")
    expect(till.locator(".print-frame")).to_have_count(0)
    till.keyboard.press("Control+p")
    slip = till.frame_locator(".print-frame").locator("main")
    expect(slip).to_contain_text("Receipt 1")
    expect(slip).not_to_contain_text("COPY")

    press_evenly(till, "acpa", 60)
    till.reload()
    press_evenly(till, ["Backspace", *"1.000", "Enter"], 60)
    expect(till.locator("#notices")).to_contain_text("Type 1000, or 1.00.")
    # A key that is held down counts once, and is no scan.
    for _ in range(6):
        till.keyboard.down("p")
    till.keyboard.up("p")
    till.keyboard.press("Enter")
    expect(till.locator("#basket-head")).to_contain_text("Receipt 2")
    lines = hall.cashier.get("receipts/2/")["receipt"]["lines"]
    assert [line["quantity"] for line in lines] == [1, 1, 2]


def test_no_scan_calls_a_ball(new_page, hall):
    hall.open()
    hall.start("Page 1")
    console = new_page("caller", "/console/")
    expect(console.locator("#entry-label")).to_have_text("Ball number")
    for code, gap_ms, told in [
        ("B41", 8, NOT_OURS),
        ("p000012", 150, "That is prize slip 12."),
        (ACCOUNT, 8, "That is a player's account slip."),
        ("R000012", 150, "That is receipt 12."),
    ]:
        scan(console, code, ENDINGS[0], gap_ms=gap_ms)
        expect(console.locator("#problem")).to_contain_text(told)
    press_evenly(console, [*"41", "Enter", *"12", "Enter"], 20)
    expect(console.locator("#board .called")).to_have_text(["12", "41"])
    assert hall.game["calls"] == [41, 12]

    console.keyboard.press("b")
    expect(console.locator("#entry-label")).to_contain_text("Face")
    with stopped_clock(console):  # The scanner stumbles after the face's first digit.
        for key, gap_ms in (("2", 80), ("9", 8), ("9", 8), ("9", 8), ("Enter", 8)):
            console.keyboard.press(key)
            console.clock.run_for(gap_ms)
    expect(console.locator("#problem")).to_contain_text("There is no face 2999")
    expect(console.locator("#entry")).to_have_value("")


def test_a_scan_opens_what_it_names_from_any_page(new_page, hall):
    hall.open()
    hall.sell()
    open_account(hall)
    win_a_line(hall)
    page = new_page("manager", "/door/")
    for code, address in [("P000001", "payouts/1"), (ACCOUNT, f"accounts/{ACCOUNT}")]:
        scan(page, code, ["Tab"], caps_lock=True)
        page.wait_for_url(f"**/{address}/")
    scan(page, "R000099")
    expect(page.locator("#toasts")).to_contain_text("There is no receipt 99.")
    scan(page, "R000001", [])
    page.wait_for_url("**/receipts/1/")


def test_a_count_is_neither_cut_short_nor_spoiled_by_a_scan(new_page, hall):
    hall.set_rules(us_rate_cents=130_00)
    hall.open()
    move_cash(hall, "float", 100_00, hall.cashier)
    hall.sell()
    page = new_page("cashier", f"/drawer/{own_drawer(hall.cashier)['id']}/count/")
    last = page.locator("[data-worth]").last
    last.fill("3")
    scan(page, "06038")
    expect(page.locator("#toasts")).to_contain_text(NOT_OURS)
    scan(page, "R000001")
    page.get_by_role("button", name="Stay here").click()
    expect(last).to_have_value("3")
    last.press("Enter")
    expect(page.get_by_label("U.S. notes")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hand in this count")).to_be_focused()
