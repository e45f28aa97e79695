"""Each station's money-moving writes, on a network that loses and delays them.

To add a write, yield a `Write` from a function that is listed above the first test:

    act = steps(page, "Take a drop", ("amount_cents", "20"), "Record the drop")
    yield Write(page, "/cash/", "/cash-moves/", act, "once. The drop is recorded.")

Nearly all the time goes on loading pages, so none is loaded that a fault does not need.
"""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

import pytest
from playwright.sync_api import Page, expect

from core.audit.models import AuditEntry
from ledger.models import Transfer
from sales.till.models.sales import Sale
from tests.support import deals, raffles
from tests.support.amendments import amend_game
from tests.support.cash import deliver, hand, move_cash, own_drawer
from tests.support.hall import MONDAY, PIN, SampleHall
from tests.support.network import CATCHING, NO_WAITING, catch_write, lose_the_answer
from tests.support.players import PLAYER_PIN, new_player
from tests.support.prizes import FRO_CLEAR, set_prize, win_a_line, win_the_loonie
from tests.support.products import add_goods
from verification.claims.models import Closing

SALES = "/sales/"

# This presses Go on, waits for the attempt to be forgotten, and returns what had been stored.
GO_ON = """async () => {
  const stored = JSON.stringify([localStorage, sessionStorage]);
  window.staying = true;
  const buttons = [...document.querySelectorAll("dialog[open] button")];
  buttons.find((button) => button.textContent === "Go on")?.click();
  for (let turn = 0; Object.keys(localStorage).join().includes("attempt"); turn++) {
    if (turn === 2000) throw new Error("The attempt was never forgotten");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return stored;
}"""
# After Go on, a page reloads itself or moves on. That is stopped, as the next write opens its own.
STAYING = "navigation.onnavigate = (event) => window.staying && event.preventDefault();"


class Write(NamedTuple):
    page: Page
    path: str
    address: str
    act: Callable[[], object]
    says: str
    approved: bool = False  # It is caught as it is sent again, with a second person's PIN.
    posts: bool = True  # It adds to the ledger.


@pytest.fixture
def hall(server, clock):
    sample = SampleHall(clock)
    sample.open()
    yield sample
    sample.assert_books_are_sound()


@pytest.fixture
def clicks_wait_for_scripts():
    """No click here opens a page, so none needs to wait for one."""


@pytest.fixture
def station(new_page):
    def open_station(who, path=None):
        page = new_page(who, allow=["ERR_FAILED"], reduced_motion="reduce")
        page.add_init_script(NO_WAITING + CATCHING + STAYING)
        page.add_init_script("localStorage['bingohall.printer'] = 'none';")
        if path:
            page.goto(path)
        return page

    return open_station


def steps(page, *actions):
    """Each action is a button's name, or a box's (name, text). An open dialog comes first."""

    within = page.locator("body, dialog[open]").last

    def act():
        for action in actions:
            if callable(action):
                action()
            elif isinstance(action, str):
                within.get_by_role("button", name=action).first.click()
            elif action[0].endswith("staff_id"):
                within.locator(f"select[name='{action[0]}']").select_option(action[1])
            else:
                within.locator(f"[name='{action[0]}']:visible").fill(action[1])

    return act


def enter_pin(page, box):
    page.locator(box).fill(PIN)
    page.keyboard.press("Enter")


def approving(page):
    return lambda: enter_pin(page, "#approval-pin")


def at_the_till(hall, page):
    def press(*keys):
        return lambda: [page.keyboard.press(key) for key in keys]

    act = steps(page, press("Escape"), "6 ON", "$20")
    yield Write(page, "/till/", SALES, act, "$8.00 went through, once, as receipt 1")

    def recall():
        page.keyboard.type("R000001\n")

    act = steps(page, recall, "Void", lambda: page.get_by_text("Wrong session").click(), "Void it")
    yield Write(page, "/till/", "/void/", act, "went through, once. Give back $8.00")

    def sign_up():
        page.locator("#open-again").fill(PLAYER_PIN)

    details = [("name", "Ann Example"), ("born_on", "1950-06-01"), ("pin", PLAYER_PIN), sign_up]
    act = steps(page, "Open an account", *details, ("cash_cents", "20"), "Open it")
    yield Write(page, "/accounts/", "/v1/accounts/", act, "once. The account is open.")

    account = f"/accounts/{new_player(hall).code}/"
    act = steps(page, "Deposit", ("cash_cents", "20"), "Add it")
    yield Write(page, account, "/deposits/", act, "The deposit went through, once.")
    act = steps(page, "Cash out", ("pin", PLAYER_PIN), "Pay it")
    yield Write(page, account, "/cash-out/", act, "went through, once. Hand over $70.00.")

    def tick():
        page.get_by_role("button", name="Tick everything").click()
        expect(page.locator("#total")).to_have_text("$8.00")

    desk = f"/refund/?receipt={hall.sell()['number']}"
    act = steps(page, tick, ("reason", "Emergency"), "Approve and refund", approving(page))
    yield Write(page, desk, "/v1/refunds/", act, "Refund 1 is made", approved=True)


def on_a_device(hall, page):
    page.goto(f"/play/#{new_player(hall, paired=False).pairing_code()}")
    expect(page.locator("#balance")).to_have_text("$50.00")
    act = steps(page, lambda: page.click("#shop-tab"), "Buy 6 ON", "Buy for $8.00")
    yield Write(page, "/play/", "/purchases/", act, "1 × 6 ON Regular Book went through, once")
    hall.manager.post(hall.at("turbo/"))
    act = steps(page, "Buy cards", "Pay $1.00")
    yield Write(page, "/play/turbo/", "/turbo/cards/", act, "1 Turbo card went through, once")


def on_the_floor(hall, page):
    hand(hall, "issue", deliver(hall), hall.runner, 1, 100)
    act = steps(page, ("items.share-the-wealth", "10"), "Send the report")
    report = f"/runner/{hall.session['id']}/report/"
    yield Write(page, report, "/floor-sales/", act, "The report went through, once.")
    move_cash(hall, "float", 100_00, hall.runner)
    [prize] = win_a_line(hall)
    act = steps(page, "Pay $")
    yield Write(page, "/runner/", "/pay/", act, f"once. Slip {prize} is recorded as paid")


def at_the_console(hall, page):
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    while hall.game["step"] == "ask":
        hall.ask()
    act = steps(page, lambda: page.keyboard.press("c"), "Yes, close it")
    yield Write(page, "/console/", "/close-part/", act, "console went through, once.")


def at_payouts(hall, page):
    move_cash(hall, "float", 200_00, hall.paymaster)
    cash, cheque = win_a_line(hall, faces=(1, 4))
    act = steps(page, "Pay cash", "Pay cash")
    yield Write(page, "/payouts/", "/pay/", act, f"once. Prize {cash} is paid.")
    act = steps(page, "Cheque", ("cheque_number", "101"), "Pay by cheque")
    yield Write(page, f"/payouts/{cheque}/", "/pay/", act, f"once. Prize {cheque} is paid.")


def in_the_cash_office(hall, page):
    cashier, runner = str(hall.cashier.staff.id), str(hall.runner.staff.id)
    moves = {
        "float": ("Give a float", ("amount_cents", "100")),
        "drop": ("Take a drop", ("amount_cents", "20")),
        "transfer": ("Transfer", ("amount_cents", "20"), ("to_staff_id", runner)),
    }
    for kind, entries in moves.items():
        act = steps(page, *entries, ("staff_id", cashier), f"Record the {kind}")
        yield Write(page, "/cash/", "/cash-moves/", act, f"once. The {kind} is recorded.")
    act = steps(page, "from the bank", ("amount_cents", "200"), "Record it")
    yield Write(page, "/cash/", "/withdrawals/", act, "once. The cash is in the safe.")
    act = steps(page, "deposit", ("pieces.2000", "5"), "Record the deposit", "Record the deposit")
    yield Write(page, "/cash/", "/safe/deposits/", act, "once. The deposit is recorded.")
    act = steps(page, ("pieces.2000", "3"), "Hand in this count", "Hand in this count")
    count = f"/drawer/{own_drawer(hall.cashier)['id']}/count/"
    yield Write(page, count, "/counts/", act, "once. The count is recorded.")


def with_other_tenders(hall, page):
    hall.set_rules(us_rate_cents=135_00)
    hall.close()
    hall.open("Late Night")
    player = new_player(hall)

    def fill(label, text):
        return lambda: page.get_by_label(label).fill(text)

    def enter():
        page.keyboard.press("Enter")

    def clear():
        page.keyboard.press("Escape")

    def choose_player():
        page.keyboard.press("F1")
        steps(page, fill("Scan the account", player.code), enter)()
        expect(page.locator("#notices")).to_contain_text("The balance is $50.00")
        expect(page.get_by_role("dialog")).to_have_count(0)

    def from_the_balance():
        page.get_by_role("button", name="From balance").click()
        page.get_by_label("Player's PIN").fill(PLAYER_PIN)
        enter()

    tenders = [
        ("6 ON", "Card or split", fill("Reference from", "A1"), "The card was approved"),
        ("6 ON", "U.S. cash", fill("U.S. dollars", "20"), "Take it"),
        (choose_player, "6 ON", from_the_balance),
    ]
    for receipt, tender in enumerate(tenders, 1):
        act = steps(page, clear, *tender)
        yield Write(page, "/till/", SALES, act, f"went through, once, as receipt {receipt}")


def at_the_safe(hall, page):
    hall.set_rules(us_rate_cents=135_00)
    hall.manager.post("safe/counts/", pieces={"2000": 10})
    act = steps(page, "Count the safe", ("pieces.2000", "11"), *["Record the count"] * 2)
    yield Write(page, "/cash/", "/safe/counts/", act, "once. The count is recorded.")
    act = steps(page, "Count them", ("us_cents", "20"), *["Record the count"] * 2)
    yield Write(page, "/cash/", "/us-cash/counts/", act, "once. The count is recorded.")
    act = steps(page, "Deposit U.S. notes", ("banked_cents", "27"), "Record the deposit")
    yield Write(page, "/cash/", "/us-cash/deposits/", act, "once. The deposit is recorded.")


def with_late_sales(hall, page):
    path, wealth = f"/tonight/{hall.session['id']}/late-sales/", "items.share-the-wealth"
    seller = ("staff_id", str(hall.cashier.staff.id))
    act = steps(page, "Enter a line", seller, (wealth, "2"), "Enter it as late")
    yield Write(page, path, "/sheet-sales/", act, "once. Write receipt 1 on that line.")
    hand(hall, "issue", deliver(hall), hall.runner, 1, 100)
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 10})
    page.goto(path)
    correction = page.get_by_role("link", name="Correct").get_attribute("href")
    act = steps(page, (wealth, "12"), "Replace the report")
    yield Write(page, correction, "/replace/", act, "once. The report is corrected.")
    act = steps(page, "Void", ("reason", "Not sold."), "Void it")
    yield Write(page, path, "/void/", act, "once. The report is void.")


def with_prizes_and_pots(hall, page):
    approve = approving(page)
    move_cash(hall, "float", 200_00, hall.manager)
    hall.sell()
    hall.caller.post(hall.at("door-prizes/"), name="Draw", amount_cents=10_00)
    yield Write(page, "/records/", "/pay/", steps(page, "Pay it", "Pay it"), "once. Paid.")
    first, second = win_a_line(hall, faces=(1, 4))
    act = steps(page, "Already paid", "Mark it paid")
    marked = f"once. Prize {first} is marked as paid."
    yield Write(page, f"/payouts/{first}/", "/already-paid/", act, marked)
    hall.manager.post(f"prizes/{second}/pay/")
    hall.find_bad(4)
    act = steps(page, "Apply the new ruling")
    yield Write(page, "/put-right/", "/ruling/", act, "once. The new ruling on Mini 1 is applied.")
    hall.manager.post(hall.at("turbo/"))
    player = new_player(hall)
    game = player.get("play/turbo/")["games"][0]["id"]
    player.post("play/turbo/cards/", game_ids=[game], cards=1, total_cents=1_00)
    refund = [("account", player.code), ("reason", "Going home."), "Refund them"]
    act = steps(page, "Refund a player", *refund, approve)
    yield Write(page, "/turbo/", "/turbo/refunds/", act, "once. The cards are", approved=True)
    hall.play("Page 3")
    act = steps(
        page, "Adjust", ("balance_cents", "160"), ("reason", "Miscounted."), "Save", approve
    )
    adjusted = "once. The Letter X is adjusted."
    yield Write(page, "/pots/letter-x/sheet/", "/adjustments/", act, adjusted, approved=True)


def with_cheques(hall, page):
    set_prize("mini-1", amount_cents=1_000_00)
    hall.close()
    hall.open(day=MONDAY + timedelta(days=1))
    [prize] = win_a_line(hall, receipts=[hall.sell()])
    withhold = FRO_CLEAR | {"result": "withhold", "withheld_cents": 300_00}
    hall.paymaster.post(f"prizes/{prize}/holds/fro/", **withhold)
    hall.paymaster.post(f"prizes/{prize}/pay/")
    act = steps(page, "Send it", ("cheque_number", "101"), "Record as sent")
    yield Write(page, "/withheld/", "/remit/", act, "once. It is recorded as sent.")
    details = [("reason", "Torn."), ("replacement_number", "102")]
    act = steps(page, "Spoil and replace", *details, "Replace it")
    yield Write(page, "/cheques/", "/spoil/", act, "once. Cheque 101 is replaced.", posts=False)


def putting_right(hall, page):
    act = steps(page, "Enter opening", ("balance_cents", "640"), "Save")
    yield Write(page, "/pots/loonie/sheet/", "/opening/", act, "once. The opening figures are")
    act = steps(page, "Give free", ("reason", "Birthday."), ("items.lightning", "1"), "Give them")
    yield Write(page, "/records/", "/free-cards/", act, "once. Given, on receipt 1.", posts=False)
    win_a_line(hall)
    hall.manager.post(f"closings/{Closing.objects.get().id}/disputes/", account="I shouted.")
    act = steps(page, "Rule on it", ("award_cents", "25"), ("ruling", "Upheld."), "Record the")
    yield Write(page, "/put-right/", "/rule/", act, "once. The ruling is recorded.")
    [prize] = win_the_loonie(hall, False)
    disallow = page.get_by_label("Disallow it").check
    act = steps(page, "Rule on the ticket", disallow, ("reason", "Unsigned."), "Record it")
    yield Write(page, f"/payouts/{prize}/", "/holds/manager/", act, "once. The ruling is recorded.")
    reopen = page.locator(f"[data-open='reconstruct-{Closing.objects.latest('id').id}']").click
    bad_card = page.locator("dialog[open]").get_by_label("was a bad card").check
    act = steps(page, reopen, bad_card, ("reason", "Misread."), "Reopen the part")
    yield Write(page, "/put-right/", "/reconstruct/", act, "once. Page 2 is open again.")


def with_side_prizes(hall, page):
    draw = {"kind": "player_of_event", "amount_cents": 50_00}
    amend_game(hall, "Mini 1", lambda game: game["side_prizes"].append(draw))
    hall.sell()
    win_a_line(hall)
    act = page.locator("#side-prizes").get_by_role("button", name="Draw").click
    yield Write(page, "/records/", "/side-prizes/", act, "once. Player of the Event")
    act = steps(page, lambda: page.get_by_label("Why take it back?").fill("Gone."), "Take back")
    yield Write(page, "/records/", "/take-back/", act, "once. Taken back.")


def with_tickets(hall, page):
    event = {"event": "sell_out", "event_prize_cents": 200_00}
    path = f"/break-opens/{deals.stock(hall, **event)['id']}/"
    yield Write(page, path, "/take/", steps(page, "Take it"), "once. Manager has", posts=False)
    act = steps(page, ("unsold", "0"), ("winners_cents", "1400"), "Return the deal")
    yield Write(page, path, "/return/", act, "2000 sold, for a win of $600.00")
    act = steps(page, "Award the event prize", ("winning_ticket", "113"), "Award it")
    yield Write(page, path, "/event/", act, "once. It is on a slip, for $200.00")
    hall.manager.post("raffles/", **raffles.FIFTY)
    act = steps(page, "3 for $5", "Sell for $5.00")
    yield Write(page, "/raffles/", SALES, act, "once. Tickets 1 to 3: take $5.00")
    hall.caller.post(raffles.at(hall, "fifty", "close"))
    act = steps(page, "Record the draw", ("ticket", "2"), "Record it", approving(page))
    said = "once. It is on the monitors."
    yield Write(page, "/raffles/", "/draws/", act, said, approved=True, posts=False)


def with_goods_and_vouchers(hall, page):
    add_goods(hall, "Dauber", 2_00, 13_00)
    hall.close()
    hall.open("Late Night")
    act = steps(page, lambda: page.keyboard.press("Escape"), "Dauber", "$20")
    yield Write(page, "/till/", SALES, act, "went through, once, as receipt 1")
    details = [("amount_cents", "60"), ("payee", "Volunteers"), ("reference", "R1")]
    act = steps(page, "Pay an expense", *details, "Record", approving(page))
    path = f"/expenses/?session_id={hall.session['id']}"
    yield Write(page, path, "/v1/expenses/", act, "once. Voucher 1 is", approved=True)
    act = steps(page, "Pay Tax on goods", ("reference", "101"), "Record", approving(page))
    yield Write(page, path, "/payments/", act, "once. Voucher 2 is", approved=True)


def history():
    return AuditEntry.objects.count(), Transfer.objects.count()


def disturb(write, *, hold=True):
    """Enter the write, which is held or lost on its way to the server."""
    holding = '"approval"' if write.approved else ""
    return catch_write(write.page, write.act, write.address, hold=hold, holding=holding)


def says(page, words):
    expect(page.get_by_text(words).filter(visible=True).first).to_be_visible()
    stored = page.evaluate(GO_ON)
    assert not re.search(rf'Example|1950-06|"({PIN}|{PLAYER_PIN})\\', stored)


@pytest.mark.parametrize(
    ("who", "writes"),
    [
        ("cashier", at_the_till),
        (None, on_a_device),
        ("runner", on_the_floor),
        ("caller", at_the_console),
        ("paymaster", at_payouts),
        ("manager", in_the_cash_office),
        ("cashier", with_other_tenders),
        ("manager", at_the_safe),
        ("manager", with_late_sales),
        ("manager", with_prizes_and_pots),
        ("paymaster", with_cheques),
        ("manager", putting_right),
        ("caller", with_side_prizes),
        ("manager", with_tickets),
        ("manager", with_goods_and_vouchers),
    ],
)
def test_each_write_is_done_once_and_the_screen_says_so(hall, station, who, writes):
    page, drawn_at = station(who), None
    for write in writes(hall, page):
        entries, transfers = history()
        if drawn_at != (write.path, entries):
            page.goto(write.path)

        disturb(write, hold=False)
        says(page, "did not go through")

        page.evaluate("document.querySelectorAll('dialog[open]').forEach((each) => each.close())")
        late = disturb(write)
        page.reload()
        says(page, "did not go through")
        assert late.arrive() == "attempt_withdrawn"
        assert history() == (entries, transfers)

        # The answer is held for ever, so only the next page can learn of it.
        assert disturb(write).arrive() is None
        page.reload()
        says(page, write.says)
        done = history()
        assert (done[0], done[1] > transfers) == (entries + 1, write.posts)
        drawn_at = (write.path, done[0])


def test_a_purchase_that_lost_its_answer_and_the_same_again_are_each_told_truly(hall, station):
    player = new_player(hall, paired=False)
    page = station(None, f"/play/#{player.pairing_code()}")
    buy = steps(page, lambda: page.click("#shop-tab"), "Buy 6 ON", "Buy for $8.00")
    page.route("**/purchases/", lose_the_answer)
    buy()
    expect(page.locator(".toast")).to_contain_text("You bought 1 × 6 ON Regular Book. Receipt 1.")
    page.unroute("**/purchases/")
    buy()
    expect(page.locator(".toast").last).to_contain_text("Receipt 2.")
    assert player.balance == 34_00


def test_the_next_cashier_settles_what_the_last_one_left(hall, station):
    hall.hire("second", "cashier")
    till = station("cashier", "/till/")

    def take_over(name):
        till.goto("/switch/?next=/till/")
        expect(till.locator("#lock-state")).to_have_text("Locked")
        till.get_by_text(name, exact=True).last.click()
        enter_pin(till, "#pin")
        till.wait_for_url("/till/")

    sale = Write(till, "/till/", SALES, steps(till, "6 ON", "$20"), "")
    assert disturb(sale).arrive() is None
    take_over("Second")
    says(till, "The sale of $8.00, sent by someone else at this station, went through, once.")
    take_over("Cashier")
    expect(till.locator("#figure")).to_contain_text("Total$0.00")
    assert Sale.objects.count() == 1


def test_the_next_player_hears_nothing_of_the_last_ones_purchase(hall, station):
    first, second = new_player(hall, paired=False), new_player(hall, 30_00, paired=False)
    page = station(None, f"/play/#{first.pairing_code()}")
    expect(page.locator("#balance")).to_have_text("$50.00")
    buy = steps(page, lambda: page.click("#shop-tab"), "Buy 6 ON", "Buy for $8.00")
    late = disturb(Write(page, "/play/", "/purchases/", buy, ""))
    page.goto(f"/play/#{second.pairing_code()}")
    expect(page.locator("#balance")).to_have_text("$30.00")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('attempt')")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert late.arrive() == "device_ended"


def test_a_sale_that_was_voided_before_it_was_settled_is_shown_as_void(hall, station):
    till = station("cashier", "/till/")
    sale = Write(till, "/till/", SALES, steps(till, "6 ON", "$20"), "")
    assert disturb(sale).arrive() is None
    hall.cashier.post("receipts/1/void/", reason="The player did not wait.")
    till.reload()
    says(till, "Receipt 1 was sold, and has since been voided.")
    expect(till.locator("#figure")).not_to_contain_text("Change")
