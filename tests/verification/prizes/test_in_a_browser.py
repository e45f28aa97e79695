from playwright.sync_api import expect

from ledger.selectors import balance
from tests.support.hall import PIN
from tests.support.prizes import win_a_line, win_the_loonie


def test_a_big_winner_with_no_id_and_an_unsigned_ticket_is_paid_another_day(server, hall, new_page):
    hall.manager.post("pots/loonie/opening/", balance_cents=2_000_00)
    hall.open()
    page = new_page("paymaster", "/payouts/")
    page.context.add_init_script("window.print = () => {}")
    expect(page.get_by_text("Nobody is waiting")).to_be_visible()
    win_the_loonie(hall, False)
    row, prize, dialog = (
        page.locator(each) for each in ("[data-slip='1']", "#prize", "dialog[open]")
    )
    expect(row).to_contain_text("ID and FRO check")
    with page.expect_navigation():
        row.get_by_role("link").click()
    expect(prize).to_contain_text("$2,051.30")
    expect(page.get_by_role("button", name="Pay")).to_have_count(0)

    prize.get_by_role("button", name="Rule on the ticket").click()
    dialog.get_by_label("Allow it: the player wins").check()
    dialog.get_by_label("Reason").fill("The seller knows the player.")
    dialog.get_by_role("button", name="Record it").click()
    page.get_by_label("PIN").fill(PIN)
    page.get_by_role("button", name="Approve").click()
    expect(prize).to_contain_text("allowed")
    page.keyboard.press("F4")
    slip = page.frame_locator(".print-frame").locator("main")
    expect(slip).to_contain_text("Bring this slip and government ID")
    expect(slip).not_to_contain_text("COPY")
    hall.close()

    page.goto("/payouts/")
    page.get_by_label("Slip number").fill("P000001")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.keyboard.press("F9")
    dialog.get_by_label("Winner's name").fill("<b>Winner</b>")
    dialog.get_by_label("ID seen").select_option("Passport")
    dialog.get_by_label("FRO reference").fill("F-77")
    dialog.get_by_label("Withhold an amount").check()
    dialog.get_by_label("Amount to withhold").fill("51.30")
    dialog.get_by_role("button", name="Record it").click()
    prize.get_by_role("button", name="Cheque").click()
    expect(dialog).to_contain_text("Write a cheque for $2,000.00")
    dialog.get_by_label("Cheque number").fill("301")
    page.keyboard.press("Enter")
    expect(prize).to_contain_text("$2,000.00 by cheque 301")
    assert (balance("bank"), balance("withheld"), balance("prizes_owed")) == (-2_000_00, 51_30, 0)

    with page.expect_navigation():
        page.get_by_role("link", name="Withheld").click()
    page.get_by_role("button", name="Name and reference").click()
    expect(dialog).to_contain_text("<b>Winner</b>")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Send it").click()
    dialog.get_by_label("Cheque number").fill("302")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Everything that was withheld has been sent.")).to_be_visible()


def test_small_prizes_are_paid_from_the_list_or_by_key(server, hall, new_page):
    hall.open()
    win_a_line(hall, faces=(1, 4))
    page = new_page("paymaster", "/payouts/")
    page.locator("[data-slip='1']").get_by_role("button", name="Pay cash").click()
    expect(page.locator("dialog[open]")).to_contain_text("Pay $20.00 in cash for prize 1")
    page.keyboard.press("Enter")
    expect(page.locator("[data-slip]")).to_have_count(1)
    with page.expect_navigation():
        page.keyboard.press("F8")
    expect(page.locator("#prize .winning")).to_have_text(["1", "16", "31", "46", "61"])
    page.keyboard.press("F2")
    expect(page.locator("#prize")).to_contain_text("$20.00 in cash")
    expect(page.get_by_text("Nobody is waiting")).to_be_visible()
