import pytest
from playwright.sync_api import expect

from ledger.selectors import balance
from progressives.models import Pot
from sales.till.selectors.floor_sales import have_reported
from tests.support.cash import count, deliver, hand, move_cash
from tests.support.forms import fill_in, press
from tests.support.hall import PIN, refused
from tests.support.prizes import win_the_loonie

WEALTH, PROGRESSIVE, LOONIE = "share-the-wealth", "players-progressive", "loonie-pot-ticket"


def report(hall, items):
    return hall.runner.post(hall.at("floor-sales/"), items=items)


def void(hall, wrong):
    hall.manager.post(f"floor-sales/{wrong['id']}/void/", reason="Mistyped.")


def replace(person, wrong, items, **more):
    address = f"floor-sales/{wrong['id']}/replace/"
    return person.post(address, items=items, reason="Mistyped.", **more)


def owed(hall):
    return [prize["amount_cents"] for prize in hall.manager.get("prizes/", status="owed")]


@pytest.mark.parametrize("order", ["void first", "report first", "one step"])
@pytest.mark.parametrize("wrong_one_was_late", [False, True])
def test_every_order_ends_with_the_prize_and_pot_of_the_true_sales(hall, order, wrong_one_was_late):
    hall.open()
    if not wrong_one_was_late:
        wrong = report(hall, {WEALTH: 40, PROGRESSIVE: 24})
    hall.play("Share The Wealth")
    hall.play("Player's Progressive")
    if wrong_one_was_late:
        wrong = report(hall, {WEALTH: 460, PROGRESSIVE: 2_000})
    right = {WEALTH: 46, PROGRESSIVE: 30}
    if order == "one step":
        replace(hall.manager, wrong, right)
    elif order == "void first":
        void(hall, wrong)
        report(hall, right)
    else:
        report(hall, right)
        void(hall, wrong)
    assert sorted(owed(hall)) == [20_00, 23_00]
    assert (balance(f"pot:{PROGRESSIVE}"), balance("errors")) == (20_00, 0)
    assert balance(f"prizes:{WEALTH}") == 23_00
    hall.paymaster.post(f"prizes/{hall.manager.get('prizes/', status='owed')[-1]['number']}/pay/")


def test_what_was_announced_stays_and_the_manager_is_told(hall):
    hall.open()
    wrong = report(hall, {WEALTH: 100})
    hall.play("Share The Wealth")
    report(hall, {WEALTH: 10})
    void(hall, wrong)
    assert owed(hall) == [50_00]
    assert "announced on $100.00 of sales, not $10.00" in hall.manager.questions[-1]


def test_a_second_slip_is_cancelled_if_unpaid_and_is_a_loss_if_paid(hall):
    hall.open()
    report(hall, {WEALTH: 40})
    hall.play("Share The Wealth")
    hall.paymaster.post("prizes/1/pay/")
    void(hall, report(hall, {WEALTH: 30}))
    assert (owed(hall), hall.manager.get("prizes/2/")["status"]) == ([], "cancelled")
    wrong = report(hall, {WEALTH: 30})
    hall.paymaster.post("prizes/3/pay/")
    void(hall, wrong)
    assert (balance(f"prizes:{WEALTH}"), balance("errors")) == (20_00, 15_00)


def test_a_pot_that_was_won_comes_down_with_its_guarantee_and_its_hold(hall):
    hall.open()
    win_the_loonie(hall, True)
    accounts = ("pot:loonie", "pot_funding:loonie", "guarantees:loonie", "prizes_owed")
    before = [balance(name) for name in accounts]
    wrong = report(hall, {LOONIE: 1_000})
    assert owed(hall) == [1_351_30]
    void(hall, wrong)
    assert (owed(hall), [balance(name) for name in accounts]) == ([150_00], before)
    hall.paymaster.post("prizes/1/pay/")


def test_a_must_go_and_a_seed_that_only_wrong_sales_made_are_undone(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=4_900_00)
    hall.manager.post(f"pots/{PROGRESSIVE}/opening/", balance_cents=4_900_00)
    hall.open()
    hall.play("Page 2")
    hall.play("Player's Progressive")
    wrong = report(hall, {LOONIE: 200, PROGRESSIVE: 300})
    assert (hall.pot("Loonie")["must_go"], balance(f"seed:{PROGRESSIVE}")) == (True, 99_98)
    void(hall, wrong)
    assert (hall.pot("Loonie")["must_go"], hall.pot("Loonie")["prize_cents"]) == (False, 4_900_00)
    pot = Pot.objects.get(code=PROGRESSIVE)
    assert (pot.balance_cents, pot.seed_cents, balance("pot:loonie")) == (4_900_00, 0, 4_900_00)


def test_a_raised_jackpot_and_the_next_pot_follow_their_consolation_down(hall):
    hall.set_rules(high_consolation="raise_the_jackpot")
    hall.open()
    report(hall, {"bonanza": 40})
    hall.start("Bonanza")
    hall.call("65")
    hall.claim(1)
    hall.close_part()
    void(hall, report(hall, {"bonanza": 200}))
    assert owed(hall) == [10_00]
    assert (balance("guarantees:bonanza"), balance("pot:bonanza")) == (8_00, 10_00)


def test_voiding_a_line_of_a_sheet_lowers_the_prize_that_it_raised(hall):
    hall.open()
    report(hall, {WEALTH: 40})
    hall.play("Share The Wealth")
    line = hall.manager.post(hall.at("sheet-sales/"), items={WEALTH: 12})
    assert owed(hall) == [26_00]
    hall.manager.post(f"receipts/{line['number']}/void/", reason="Entered twice.")
    assert owed(hall) == [20_00]


def test_a_runner_raises_their_own_figure_alone_but_lowers_it_only_with_a_manager(hall):
    hall.open()
    hand(hall, "issue", deliver(hall), hall.runner, 1, 50)
    first = report(hall, {WEALTH: 40})
    with refused("not_yours"):
        replace(hall.hire("other", "runner"), first, {WEALTH: 45})
    with refused("bad_input"):
        replace(hall.runner, first, {WEALTH: 51})
    second = replace(hall.runner, first, {WEALTH: 45})
    with refused("already_void"):
        replace(hall.runner, first, {WEALTH: 45})
    with refused("approval_needed"):
        replace(hall.runner, second, {WEALTH: 4})
    assert balance(f"sales:{WEALTH}") == 45_00
    replace(hall.runner, second, {WEALTH: 4}, approval=hall.manager.approval)
    assert balance(f"sales:{WEALTH}") == 4_00


def test_a_replacement_keeps_the_drawer_and_the_turn_of_the_wrong_report(hall):
    hall.open()
    wrong = report(hall, {WEALTH: 100})
    assert count(hall.runner, 10_00)["over_cents"] == -90_00
    move_cash(hall, "float", 50_00, hall.runner)
    hall.start("Lightning")
    replace(hall.manager, wrong, {WEALTH: 10})
    assert hall.runner.get("drawers/mine/")[0]["over_cents"] == 0
    assert count(hall.runner, 50_00)["over_cents"] == 0
    assert have_reported(hall.session["id"]) == set()


def test_a_report_is_corrected_from_the_phone_and_from_the_office(server, hall, new_page):
    hall.open()
    hall.play("Share The Wealth")
    phone = new_page("runner", f"/runner/{hall.session['id']}/report/", size=(390, 844))
    phone.get_by_label("Share The Wealth").fill("460")
    press(phone, "Send the report")
    expect(phone.get_by_role("dialog")).to_contain_text("460 × Share The Wealth: $460.00")
    press(phone, "Yes, it was sold")
    phone.get_by_role("link", name="Correct").click()
    expect(phone.get_by_label("Share The Wealth")).to_have_value("460")
    phone.get_by_label("Share The Wealth").fill("46")
    press(phone, "Replace the report")
    expect(phone.get_by_role("dialog")).to_contain_text("sales of $460.00 to $46.00")
    fill_in(phone, "Approve", PIN=PIN)
    expect(phone.locator("#runner")).to_contain_text("46 × Share The Wealth")
    assert owed(hall) == [23_00]

    office = new_page("manager", f"/tonight/{hall.session['id']}/late-sales/")
    office.get_by_role("link", name="Correct").click()
    office.get_by_label("Share The Wealth").fill("40")
    press(office, "Replace the report")
    expect(office.locator("#late")).to_contain_text("40 × Share The Wealth")
    assert owed(hall) == [20_00]
