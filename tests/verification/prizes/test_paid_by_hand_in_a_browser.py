from playwright.sync_api import expect

from tests.support.cash import move_cash
from tests.support.prizes import set_prize


def test_a_winner_who_was_paid_too_little_by_hand_is_owed_the_rest(server, hall, new_page):
    set_prize("mini-1", amount_cents=100_00)
    hall.open()
    move_cash(hall, "float", 300_00, hall.runner)
    hall.game_id = hall.listed("Mini 1")["id"]
    hall.caller.post(hall.in_game("late-balls/"), call_number=1, balls=[1, 16, 31, 46, 61])
    hall.claim(1)
    hall.close_part()
    page = new_page("manager", "/payouts/1/")
    expect(page.locator("#prize")).to_contain_text("may have been paid already")

    page.get_by_role("button", name="Already paid").click()
    expect(page.get_by_label("The winner was given")).to_have_value("100.00")
    page.get_by_label("The winner was given").fill("90")
    page.get_by_role("combobox", name="Paid by").select_option(label="Runner")
    page.get_by_role("button", name="Mark it paid").click()
    page.get_by_role("button", name="Record it").click()

    expect(page.locator(".payout-paid")).to_contain_text("$90.00 in cash Runner")
    expect(page.locator("[data-slip='2']")).to_contain_text("$10.00")
