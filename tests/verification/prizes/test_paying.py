from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.inspection import find_faults
from ledger.selectors import balance, balances, of_kind
from sales.cash.models.drawers import Drawer
from tests.support.cash import move_cash
from tests.support.hall import MONDAY, refused
from tests.support.prizes import set_prize, win_a_line
from verification.prizes.models.payments import Cheque
from verification.prizes.models.prizes import Prize


def cash_of(person):
    return sum(balance(each.account) for each in Drawer.objects.filter(staff=person.staff))


def queue(hall):
    return [prize["number"] for prize in hall.paymaster.get("prizes/", status="owed")]


def test_a_prize_is_paid_once_from_the_payers_drawer(hall):
    hall.open()
    assert win_a_line(hall, faces=(1, 4)) == queue(hall) == [1, 2]
    paid = hall.paymaster.send("post", "prizes/1/pay/", {"method": "cash"}, key="press")
    assert (paid["status"], paid["payment"]["paid_cents"]) == ("paid", 20_00)
    assert hall.paymaster.send("post", "prizes/1/pay/", {"method": "cash"}, key="press") == paid
    with refused("already_paid") as refusal:
        hall.runner.post("prizes/1/pay/", method="cash")
    assert "paid by Paymaster on Mar 1 at 6:00 PM" in refusal.message
    assert (queue(hall), cash_of(hall.paymaster), balance("prizes_owed")) == ([2], -20_00, 20_00)

    with refused("prize_changed"):
        hall.paymaster.post("prizes/2/pay/", method="cash", amount_cents=200_00)
    with refused("not_found"):
        hall.paymaster.post("prizes/3/pay/", method="cash")


def test_a_runner_pays_only_cash_and_only_what_nothing_ever_held(hall):
    hall.open()
    win_a_line(hall, faces=(1, 4))
    hall.paymaster.post("prizes/2/holds/", reason="The card looks altered.")
    with refused("prize_held"):
        hall.runner.post("prizes/2/pay/", method="cash")
    hall.manager.post("prizes/2/holds/review/", reason="It is only a crease.")
    for number, how in ((2, {}), (1, {"method": "cheque", "cheque_number": 5})):
        with refused("paymaster_only"):
            hall.runner.post(f"prizes/{number}/pay/", **how)
    assert [each["payable_at_seat"] for each in hall.runner.get("prizes/")] == [True, False]
    move_cash(hall, "float", 19_95, hall.runner)
    with refused("not_enough_cash") as refusal:
        hall.runner.post("prizes/1/pay/", method="cash")
    assert "19.95" not in refusal.message
    move_cash(hall, "float", 5, hall.runner)
    hall.runner.post("prizes/1/pay/", method="cash")
    assert cash_of(hall.runner) == 0


def test_an_unpaid_prize_outlives_its_session(hall):
    monday = hall.open()
    win_a_line(hall, faces=(1, 4))
    hall.close()
    closed_books = balances(business_date=MONDAY)
    hall.set_clock(MONDAY + timedelta(days=1), time(10))
    with refused("paymaster_only"):
        hall.runner.post("prizes/1/pay/")
    hall.paymaster.post("prizes/1/pay/")
    assert balance("safe") == -20_00

    later = hall.open("Matinee", MONDAY + timedelta(days=2))
    assert [each["number"] for each in hall.paymaster.get("prizes/", session_id=monday["id"])] == [
        1,
        2,
    ]
    hall.paymaster.post("prizes/2/pay/")
    assert of_kind(balances(session_id=later["id"]), "drawer").total() == -20_00
    assert balances(business_date=MONDAY) == closed_books


def test_cash_is_rounded_to_the_nickel_and_a_cheque_is_not(hall):
    hall.set_rules(share_step_cents=1)
    set_prize("mini-1", amount_cents=40_06)
    hall.open()
    win_a_line(hall, faces=(1, 4))
    cash = hall.paymaster.post("prizes/1/pay/")["payment"]
    cheque = hall.paymaster.post("prizes/2/pay/", method="cheque", cheque_number=7)["payment"]
    assert (cash["paid_cents"], cheque["paid_cents"]) == (20_05, 20_03)
    assert (balance("cash_rounding"), balance("bank")) == (-2, -20_03)


def test_a_prize_of_nothing_does_not_wait(hall):
    set_prize("mini-1", amount_cents=0)
    hall.open()
    assert (win_a_line(hall), queue(hall)) == ([1], [])


@pytest.mark.parametrize(("worth", "goods"), [(60_00, True), (60_00, False), (0, True)])
def test_merchandise_is_handed_over_or_paid_in_lieu(hall, worth, goods):
    set_prize("mini-1", kind="merchandise", merchandise="Turkey", amount_cents=worth)
    hall.open()
    assert win_a_line(hall) == queue(hall)
    payment = hall.paymaster.post("prizes/1/pay/", merchandise=goods)["payment"]
    found = (payment["merchandise"], balance("merchandise"), cash_of(hall.paymaster))
    assert found == (("Turkey", worth, 0) if goods else ("", 0, -worth))


def test_two_winners_of_merchandise_share_its_cash(hall):
    set_prize("mini-1", kind="merchandise", merchandise="Turkey", amount_cents=60_00)
    hall.open()
    win_a_line(hall, faces=(1, 4))
    with refused("no_merchandise"):
        hall.paymaster.post("prizes/1/pay/", merchandise=True)
    assert hall.paymaster.post("prizes/1/pay/")["payment"]["paid_cents"] == 30_00


def test_the_cheque_register_uses_each_number_once(hall):
    hall.open()
    win_a_line(hall, faces=(1, 4))
    pay = hall.paymaster.post
    with refused("bad_input"):
        pay("prizes/1/pay/", method="cheque")
    pay("prizes/1/pay/", method="cheque", cheque_number=101)
    pay("cheques/spoil/", number=102, reason="Torn")
    for used in (101, 102):
        with refused("cheque_used"):
            pay("prizes/2/pay/", method="cheque", cheque_number=used)
    with refused("bad_input"):
        pay("cheques/spoil/", number=101, reason="Misspelt")
    pay("cheques/spoil/", number=101, reason="Misspelt", replacement_number=106)
    with refused("cheque_spoiled"):
        pay("cheques/spoil/", number=101, reason="Misspelt", replacement_number=107)

    assert [
        (each["number"], each["amount_cents"], each["prize_number"], each["spoil_reason"])
        for each in hall.auditor.get("cheques/")
    ] == [(106, 20_00, 1, ""), (102, 0, None, "Torn"), (101, 20_00, 1, "Misspelt")]
    assert hall.paymaster.get("prizes/1/")["payment"]["cheque_number"] == 106
    assert (balance("bank"), queue(hall)) == (-20_00, [2])
    assert "103 to 105" in " ".join(hall.auditor.client.get("/cheques/").text.split())


def test_a_reprinted_slip_says_copy(hall):
    def says_copy(url):
        return "COPY" in hall.paymaster.client.get(url).text

    def print_slip():
        return hall.paymaster.post("prizes/1/slip/")["url"]

    hall.open()
    win_a_line(hall)
    assert [says_copy(print_slip()), says_copy(print_slip())] == [False, True]
    hall.paymaster.post("prizes/1/pay/")
    receipt = print_slip()
    assert [says_copy(receipt), says_copy("/payouts/1/slip/")] == [False, True]
    hall.wait(180)
    assert says_copy(receipt)


def test_a_longer_queue_takes_no_more_queries(hall):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert hall.paymaster.client.get("/payouts/").status_code == 200
        return len(captured)

    hall.open()
    win_a_line(hall)
    assert queue(hall) == [1]
    few = queries()
    win_a_line(hall, "Mini 2", faces=(1, 4))
    assert queries() == few


def test_the_audit_names_a_prize_or_cheque_that_was_altered(hall):
    hall.open()
    win_a_line(hall)
    hall.paymaster.post("prizes/1/pay/", method="cheque", cheque_number=9)
    Prize.objects.update(amount_cents=41_00, status="owed")
    Cheque.objects.update(amount_cents=1)
    assert find_faults() == [
        "Unpaid prizes come to $41.00, but the ledger owes $0.00.",
        "Prize 1 is for $41.00, but its shares come to $40.00.",
        "Prize 1 is marked owed. Payments of it: 1.",
        "Prize 1 differs from what was paid for it.",
        "Cheque 9 should be for $40.00.",
    ]
    Prize.objects.update(amount_cents=40_00, status="paid")
    Cheque.objects.update(amount_cents=40_00)
