import pytest
from playwright.sync_api import expect

from sales.till.models.sales import Sale
from sales.till.selectors.attendance import head_count
from sessions.selectors.sessions import get_session
from tests.alberta.set_up import add_product
from tests.sales.printing.printer import NetworkPrinter
from tests.support.network import Late

SALES = "**/sessions/*/sales/"
DROPPED = ["ERR_FAILED", "ERR_INTERNET_DISCONNECTED"]


@pytest.fixture
def till(new_page, hall):
    hall.open()
    page = new_page("cashier", "/till/", allow=DROPPED, has_touch=True)
    expect(page.locator("#session")).to_contain_text("Evening")
    return page


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.tap()


def expect_sold(page, number, change):
    expect(page.locator("#basket-head")).to_contain_text(f"Receipt {number}")
    expect(page.locator("#figure")).to_contain_text(f"Change{change}")


def test_selling_by_keyboard_and_scanner(till):
    till.keyboard.type("acglp")
    till.keyboard.press("F2")
    till.keyboard.press("F2")
    expect_sold(till, 1, "$7.00")

    till.keyboard.type("3p\n")
    expect(till.locator("#notices")).to_contain_text("Bonanza needs a regular book")
    till.reload()
    expect(till.locator("#figure")).to_contain_text("$1.50")
    till.keyboard.type("R000001\n5\n")
    expect_sold(till, 2, "$3.50")
    for key in ("F7", "F6", "Enter"):
        till.keyboard.press(key)
    expect_sold(till, 3, "$0.00")
    sold = Sale.objects.values_list("total_cents", "book_sale__number", "book_seen")
    assert list(sold) == [(13_00, None, False), (1_50, 1, False), (1_50, None, True)]
    till.keyboard.press("F10")
    till.wait_for_url("**/switch/**")


def test_a_partial_book_escapes_the_minimum_but_allows_no_ticket(new_page, hall):
    add_product("Second Half", 4_00, "page-4", "page-5", kind="regular_book", partial=True)
    hall.set_rules(minimum_purchase_cents=8_00, partial_books_win_lucky_pots=False)
    hall.open()
    till = new_page("cashier", "/till/", has_touch=True)
    tap(till, "Printer", "Only print when I ask", "Second Half", "Loonie Pot Ticket")
    expect(till.locator("#notices")).to_contain_text("needs a book for the whole session.")
    tap(till, "Clear", "Second Half", "$50")
    expect_sold(till, 1, "$46.00")


def test_selling_by_touch_for_two_sessions(till, hall):
    tap(till, "Evening", "Open Late Night")
    expect(till.locator("#session")).to_contain_text("Late Night")
    for product in till.locator(".product").all():
        product.tap()
    for part in ("html", "#products", "#lines"):
        assert till.locator(part).evaluate("it => it.scrollHeight <= it.clientHeight"), part
    till.set_viewport_size({"width": 1200, "height": 600})
    expect(till.locator("#enter")).to_be_in_viewport(ratio=1)
    assert till.locator("#session strong").evaluate("it => it.scrollWidth <= it.clientWidth")
    till.set_viewport_size({"width": 1366, "height": 768})
    tap(till, "Clear", "Night Out Package", "Card or split")
    till.get_by_label("On the card").tap()
    for key in ("Clear", "5", "Decimal point", "0"):
        till.get_by_role("dialog").get_by_role("button", name=key, exact=True).tap()
    till.get_by_label("Cash given").fill("10")
    till.get_by_label("Reference").fill("A17")
    tap(till, "The card was approved")
    expect_sold(till, 1, "$3.00")
    tap(till, "Void", "Wrong session", "Void it")
    expect(till.locator("#notices")).to_contain_text("Give back $7.00 in cash. Reverse $5.00")

    tap(till, "Late Night", "Evening")
    hall.start("Page 1")
    expect(till.get_by_role("button", name="Loonie Pot Ticket")).to_be_disabled()
    tap(till, "6 ON")
    expect(till.locator("#lines")).to_contain_text("Gone: Page 1")
    tap(till, "$50")
    expect_sold(till, 2, "$42.00")
    assert [sale.session.name for sale in Sale.objects.all()] == ["Late Night", "Evening"]


def test_printing_never_loses_keys_unnoticed(till):
    # This printer takes until the test lets it go, and the cashier types ahead meanwhile.
    held = []
    till.route("**/receipts/1/print/*", lambda route: held.append(route))
    till.context.add_init_script("window.print = () => {}")
    tap(till, "Printer", "The browser's printer")
    with till.expect_request("**/receipts/1/print/*"):
        till.keyboard.type("a\n")
    till.keyboard.type("b")
    expect(till.locator("#figure")).to_contain_text("$12.00")
    till.evaluate(
        "document.addEventListener('hall:keys-were-held', () => document.body.id = 'done')"
    )
    # However slow this machine is, all that follows comes hard on the heels of the printing.
    till.evaluate("now = performance.now(); performance.now = () => now; 0")
    held[0].continue_()
    till.locator("#done").wait_for()
    expect(till.frame_locator(".print-frame").locator("main")).to_contain_text("Receipt 1")
    till.keyboard.press("Enter")
    expect(till.locator("#notices")).to_contain_text("Check the basket")

    with till.context.expect_page() as opened:
        tap(till, "Printer", "A receipt window")
    opened.value.wait_for_load_state()
    tap(till, "Exact cash")
    expect(opened.value.locator("#printed")).to_have_text("Slips printed: 1")
    slip = opened.value.frame_locator(".print-frame").locator("main")
    expect(slip).to_contain_text("Receipt 2")
    expect(slip).not_to_contain_text("COPY")


def test_a_delayed_sale_is_settled_before_the_next_player_is_served(till):
    held = []
    till.route(SALES, lambda route: held.append(route.request), times=1)
    with till.expect_request(SALES):
        till.keyboard.type("b20\n")
    late = Late(till, held[0])
    till.reload()
    expect(till.locator("#notices")).to_contain_text("The sale of $12.00 did not go through")
    expect(till.locator("#figure")).to_contain_text("$12.00")
    assert late.arrive() == "attempt_withdrawn"
    till.keyboard.press("Escape")
    tap(till, "6 ON", *["Lightning"] * 4, "$50")
    expect_sold(till, 1, "$36.00")

    # What was typed ahead for the next player is not added to a sale that failed.
    till.route(SALES, lambda route: route.abort())
    till.keyboard.type("a\nb\n", delay=60)
    expect(till.locator("#notices")).to_contain_text("The sale of $8.00 did not go through")
    expect(till.locator("#figure")).to_contain_text("$8.00")
    assert [sale.total_cents for sale in Sale.objects.all()] == [14_00]


def test_a_basket_stays_sold_whatever_another_tab_does(till, hall):
    tap(till, "6 ON")
    with till.context.expect_page() as opened:
        till.evaluate("open(location.href)")
    other = opened.value
    expect(other.locator("#figure")).to_contain_text("$0.00")
    tap(till, "Exact cash")
    expect_sold(till, 1, "$0.00")
    other.keyboard.type("b")
    expect(other.locator("#figure")).to_contain_text("$12.00")
    till.reload()
    expect(till.locator("#figure")).to_contain_text("Total$0.00")
    other.reload()
    expect(other.locator("#figure")).to_contain_text("$12.00")


def test_a_recalled_receipt_is_not_the_next_players_book(till, hall):
    hall.sell()
    till.keyboard.type("R000001\n")
    expect(till.locator("#notices")).to_contain_text("Regular book on receipt 1")
    tap(till, "6 ON")
    expect(till.locator("#notices")).to_contain_text("counts as a new player's")
    tap(till, "Exact cash")
    expect_sold(till, 2, "$0.00")
    assert head_count(get_session(hall.session["id"])).players == 2

    # A player who comes back for a second book shows their receipt with it in the basket.
    tap(till, "6 ON")
    till.keyboard.type("R000001\n")
    expect(till.locator("#notices")).to_contain_text("Regular book on receipt 1")
    tap(till, "Exact cash")
    expect_sold(till, 3, "$0.00")
    assert head_count(get_session(hall.session["id"])).players == 2


def test_the_printer_jams(till, hall):
    with NetworkPrinter() as printer:
        hall.manager.post("printers/", name="Front till", address=printer.address)
        tap(till, "Printer", "Front till", "6 ON", "Exact cash")
        expect(till.locator("#notices")).to_contain_text("Receipt 1 is sold, but did not print")
        printer.switch_on()
        with till.expect_response("**/print/"):
            tap(till, "Reprint")
        assert b"COPY" in printer.slip()
    assert Sale.objects.count() == 1
