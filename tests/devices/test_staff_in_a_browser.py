from datetime import timedelta

from playwright.sync_api import expect

from floor.live import roster
from sales.accounts.models import PlayerAccount
from tests.support.hall import SampleHall
from tests.support.players import PLAYER_PIN, call_until_it_wins, new_player


def test_a_cashier_opens_an_account_sells_to_it_and_cashes_it_out(server, clock, new_page):
    hall = SampleHall(clock)
    hall.open()
    page = new_page("cashier", "/accounts/")
    page.get_by_role("button", name="Open an account").click()
    page.fill("#open [name=name]", "Test Player")
    page.fill("#open [name=born_on]", "1950-06-01")
    page.fill("#open [name=pin]", PLAYER_PIN)
    page.fill("#open [name=cash_cents]", "20")
    for again in ("2469", PLAYER_PIN):
        assert not PlayerAccount.objects.exists()
        page.locator("#open").get_by_label("The same again").fill(again)
        page.get_by_role("button", name="Open it").click()
    expect(page.locator("#pairing-code")).to_be_visible()
    account = PlayerAccount.objects.get()
    assert page.inner_text("#pairing-code").replace(" ", "") == account.pairing_code

    page.get_by_role("link", name="Sell", exact=True).click()
    page.get_by_role("button", name="Cancel").click()
    page.keyboard.press("F1")
    page.get_by_label("Scan the account").fill(account.code)
    page.keyboard.press("Enter")
    expect(page.get_by_label("to print a pairing code")).to_be_focused()
    page.keyboard.press("Enter")
    page.click("[data-code='6-on-regular-book']")
    page.keyboard.press("F1")
    page.get_by_label("to print a pairing code").fill("2469")
    page.get_by_role("button", name="Use this account").click()
    page.get_by_role("button", name="Exact cash").click()
    expect(page.locator("main")).to_contain_text("Press F1 to type it again")
    page.get_by_role("button", name="From balance").click()
    page.get_by_label("Player's PIN").fill(PLAYER_PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#basket-head")).to_contain_text("Sold")
    assert account.faces.count() == 36
    assert PlayerAccount.objects.get().pairing_code == account.pairing_code

    page.goto("/receipts/1/print/?original")
    expect(page.locator("svg.qr")).to_be_visible()
    page.goto(f"/accounts/{account.code}/")
    page.get_by_role("button", name="Cash out").click()
    page.fill("#cash-out [name=pin]", PLAYER_PIN)
    page.get_by_role("button", name="Pay it").click()
    expect(page.get_by_role("dialog", name="Hand over")).to_contain_text("$12.00")
    hall.assert_books_are_sound()


def test_the_console_verifies_a_device_and_sees_it_drop(server, clock, new_page, monkeypatch):
    monkeypatch.setattr(roster, "GRACE", timedelta())
    hall = SampleHall(clock, "alberta")
    hall.open()
    player = new_player(hall)
    player.buy()
    face = player.faces("Page 2")[0]
    hall.start("Page 2")
    call_until_it_wins(hall, face)
    device = new_page(None, f"/play/#{player.pairing_code()}")
    page = new_page("caller", "/console/")
    expect(device.locator("#daub")).to_contain_text("new calls")
    device.keyboard.press("d")
    device.keyboard.press("b")
    expect(device.locator("#news")).to_contain_text("has reached the caller")
    expect(page.locator("#claims")).to_contain_text("on a player's device")
    device.close()
    hall.ask(2)
    hall.wait(4)
    hall.caller.post(hall.in_game("close-part/"))
    page.get_by_role("button", name=f"Verify {face['number']}").click()
    expect(page.locator("#claims")).to_contain_text("Good bingo")
    page.locator("#equipment").get_by_role("button", name="lost").click()
    page.get_by_role("button", name="Disable").click()
    expect(page.locator("#toasts")).to_contain_text("is disabled")
    assert hall.cashier.get(player.at())["device_id"] is None
