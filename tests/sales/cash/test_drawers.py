import pytest

from ledger.selectors import balance
from sales.cash.models.drawers import CashCount
from tests.support.cash import count, move_cash, own_drawer, pieces
from tests.support.hall import refused
from tests.support.prizes import win_a_line


def test_cash_goes_from_the_safe_to_the_drawers_and_on_to_the_bank(hall):
    hall.open()
    hall.manager.post("safe/counts/", pieces=pieces(1000_00))
    move_cash(hall, "float", 200_00, hall.cashier)
    hall.sell(quantity=50)
    move_cash(hall, "drop", 100_00, hall.cashier)
    move_cash(hall, "transfer", 150_00, hall.cashier, to_staff_id=hall.paymaster.staff.id)
    assert hall.auditor.get("safe/")["balance_cents"] == 900_00

    short = count(hall.cashier, 347_25)
    assert (short["expected_cents"], short["over_cents"], short["blind"]) == (350_00, -2_75, True)
    assert count(hall.paymaster, 151_00)["over_cents"] == 1_00
    by_person = {row["staff_name"]: row["over_cents"] for row in hall.auditor.get("over-short/")}
    assert by_person == {"Cashier": -2_75, "Paymaster": 1_00}

    with refused("safe_short"):
        hall.manager.post("safe/deposits/", pieces=pieces(1398_30))
    deposit = hall.manager.post("safe/deposits/", pieces=pieces(398_25), reference="Bag 7")
    hall.manager.post("safe/withdrawals/", amount_cents=50_00)
    assert (balance("safe"), balance("bank")) == (1050_00, 348_25)
    slip = hall.manager.client.get(f"/cash/deposits/{deposit['id']}/").text
    assert "$398.25" in slip
    assert hall.manager.post("safe/counts/", pieces=pieces(1040_00))["over_cents"] == -10_00
    assert balance(f"over_short:{hall.manager.staff.id}") == 10_00


@pytest.mark.parametrize("role", ["cashier", "runner", "paymaster"])
def test_the_counter_is_not_shown_the_expected_cash(hall, role):
    hall.open()
    person = getattr(hall, role)
    move_cash(hall, "float", 800_00, person)
    move_cash(hall, "drop", 61_15, person)
    drawer = own_drawer(person)["id"]
    pages = [
        "/drawer/",
        f"/drawer/{drawer}/count/",
        f"/drawers/{drawer}/print/",
        "/runner/",
        "/cash/",
    ]
    routes = ["drawers/mine/", "safe/", hall.at("drawers/"), hall.at("summary/")]

    def showing(who):
        addresses = pages + [f"/api/v1/{route}" for route in routes]
        texts = {address: who.client.get(address).text for address in addresses}
        return [address for address, text in texts.items() if "738.85" in text or "73885" in text]

    assert showing(person) == []
    assert "/cash/" in showing(hall.chairperson)
    count(person, 700_00)
    assert "/drawer/" in showing(person)


def test_a_recount_is_a_new_row_with_a_witness(hall):
    hall.open()
    move_cash(hall, "float", 100_00, hall.cashier)
    count(hall.cashier, 80_00)
    with refused("approval_needed"):
        count(hall.cashier, 100_00)
    again = count(hall.cashier, 100_00, approval=hall.manager.approval)
    assert (again["over_cents"], again["blind"]) == (0, False)
    assert [each.counted_cents for each in CashCount.objects.all()] == [80_00, 100_00]
    assert (balance("safe"), balance(f"over_short:{hall.cashier.staff.id}")) == (0, 0)


def test_a_manager_cannot_count_blind_and_so_is_watched(hall):
    hall.open()
    move_cash(hall, "float", 100_00, hall.manager)
    with refused("approval_needed") as refusal:
        count(hall.manager, 80_00)
    assert refusal.message.startswith("Your own count of $80.00")
    assert count(hall.manager, 80_00, approval=hall.chairperson.approval)["blind"] is False
    assert CashCount.objects.get().witness == hall.chairperson.staff
    with refused("approval_needed"):
        move_cash(hall, "drop", 20_00, hall.manager, before_count=True)


def test_a_forgotten_float_is_flagged_and_can_be_entered_after_the_count(hall):
    def warned():
        pages = ("/tonight/", f"/tonight/{hall.session['id']}/summary/")
        return ["paid out more" in hall.manager.client.get(page).text for page in pages]

    hall.open()
    win_a_line(hall, faces=(1, 4))
    hall.paymaster.post("prizes/1/pay/")
    with refused("bad_input"):
        move_cash(hall, "float", 100_00, hall.paymaster, before_count=True)
    assert count(hall.paymaster, 80_00)["over_cents"] == 100_00
    assert warned() == [True, True]
    move_cash(hall, "float", 100_00, hall.paymaster, before_count=True)
    [drawer] = hall.paymaster.get("drawers/mine/")
    assert (drawer["counted"], drawer["over_cents"], warned()) == (True, 0, [False, False])
    assert (balance("safe"), balance(f"over_short:{hall.paymaster.staff.id}")) == (-20_00, 0)

    # With their cash handed in and the session over, they pay from the safe.
    hall.manager.post(hall.at("end/"), reason="A storm.")
    hall.paymaster.post("prizes/2/pay/")
    assert (balance("safe"), len(hall.paymaster.get("drawers/mine/"))) == (-40_00, 1)
    hall.close()
    with refused("no_drawer"):
        move_cash(hall, "float", 100_00, hall.paymaster)


def test_a_sale_after_the_count_opens_a_new_drawer(hall):
    hall.open()
    hall.sell()
    count(hall.cashier, 8_00)
    hall.sell(quantity=2)
    assert [each["expected_cents"] for each in hall.manager.get(hall.at("drawers/"))] == [800, 1600]


def test_only_a_manager_handles_cash_alone_or_for_another(hall):
    hall.open()
    drop = {"kind": "drop", "amount_cents": 500_00}
    with refused("no_drawer"):
        hall.cashier.post(hall.at("cash-moves/"), **drop)
    hall.sell()
    with refused("approval_needed"):
        hall.cashier.post(hall.at("cash-moves/"), **drop)
    hall.cashier.post(hall.at("cash-moves/"), **drop, approval=hall.paymaster.approval)
    with refused("not_yours"):
        hall.runner.post(hall.at("cash-moves/"), **drop, staff_id=hall.cashier.staff.id)
    drawer = own_drawer(hall.cashier)["id"]
    with refused("not_yours"):
        hall.runner.post(f"drawers/{drawer}/counts/")
    assert hall.runner.client.get(f"/drawers/{drawer}/print/").status_code == 403
    assert hall.manager.post(f"drawers/{drawer}/counts/")["blind"] is False


def test_only_real_notes_and_coins_are_taken(hall):
    hall.open()
    for cents in (0, -5, 10_01):
        with refused("bad_input"):
            move_cash(hall, "float", cents, hall.cashier)
    with refused("bad_input"):
        move_cash(hall, "transfer", 5_00, hall.cashier, to_staff_id=hall.cashier.staff.id)
    for wrong in ({"300": 1}, {"2000": -1}, {"2000": 1.5}, {"10000": 99_999}):
        with refused("bad_input"):
            hall.manager.post("safe/counts/", pieces=wrong)
    with refused("bad_input"):
        hall.manager.post("safe/deposits/")
