from playwright.sync_api import expect

from tests.support.cash import count, move_cash
from tests.support.forms import fill_in, press
from tests.support.hall import refused


def expected(hall):
    drawers = hall.chairperson.get(hall.at("drawers/"))
    return {each["staff_name"]: each["expected_cents"] for each in drawers}


def void(hall, person, receipt, **more):
    address = f"receipts/{receipt['number']}/void/"
    return person.post(address, reason="Wrong book.", approval=hall.manager.approval, **more)


def cash_lines(hall):
    summary = hall.chairperson.get(hall.at("summary/"))
    return {each["code"]: each["amount_cents"] for each in summary["cash"]}


def test_the_cash_of_anothers_sale_leaves_the_drawer_that_pays_it(hall):
    hall.open()
    other = hall.hire("other", "cashier")
    move_cash(hall, "float", 100_00, other)
    void(hall, other, hall.sell())
    assert expected(hall) == {"Cashier": 8_00, "Other": 92_00}
    void(hall, other, hall.sell(card_cents=2_98, card_reference="A1"))
    assert expected(hall) == {"Cashier": 13_00, "Other": 87_00}
    void(hall, other, hall.sell(), paid_from="sellers_drawer")
    assert cash_lines(hall) == {"float": 100_00, "sale": 21_00, "void": -21_00}
    assert [count(hall.cashier, 13_00)["over_cents"], count(other, 87_00)["over_cents"]] == [0, 0]


def test_a_manager_pays_from_their_own_drawer_only_if_they_have_one(hall):
    hall.open()
    first, second = hall.sell(), hall.sell()
    payers = hall.manager.get("receipts/1/")["void_payers"]
    assert list(payers.values()) == ["Cashier’s drawer", "My drawer"]
    assert hall.cashier.get("receipts/1/")["void_payers"] == {}
    hall.manager.post(f"receipts/{first['number']}/void/", reason="Wrong book.")
    move_cash(hall, "float", 50_00, hall.manager)
    hall.manager.post(f"receipts/{second['number']}/void/", reason="Wrong book.")
    assert expected(hall) == {"Cashier": 8_00, "Manager": 42_00}


def test_after_a_void_in_us_notes_the_summary_matches_the_receipts_and_the_notes(hall):
    hall.set_rules(us_rate_cents=135_20)
    hall.open()
    other = hall.hire("other", "cashier")
    hall.sell(us_cents=10_00)
    void(hall, hall.cashier, hall.sell(us_cents=20_00))
    assert cash_lines(hall) == {"sale": 16_00, "void": -8_00, "us_cash": -13_50}
    theirs = hall.sell(us_cents=5_00, cash_cents=2_00)
    with refused("bad_input") as refusal:
        void(hall, other, theirs, paid_from="own_drawer")
    assert "Cashier’s drawer, which has the U.S. notes" in refusal.message
    void(hall, other, theirs)
    assert cash_lines(hall) == {"sale": 24_00, "void": -16_00, "us_cash": -13_50}
    assert expected(hall) == {"Cashier": -5_50}


def test_a_door_prize_leaves_the_drawer_that_its_payer_is_working_from(hall):
    hall.open("Matinee")
    move_cash(hall, "float", 100_00, hall.paymaster)
    matinee = hall.session
    hall.open("Evening")
    hall.sell()
    prize = hall.caller.post(hall.at("door-prizes/"), name="Draw", amount_cents=20_00)
    hall.paymaster.post(f"door-prizes/{prize['id']}/pay/")
    assert expected(hall) == {"Cashier": 8_00}
    hall.session = matinee
    assert expected(hall) == {"Paymaster": 80_00}


def test_the_till_questions_a_tender_and_asks_whose_drawer_pays_a_void(server, hall, new_page):
    hall.open()
    move_cash(hall, "float", 50_00, hall.manager)
    hall.sell()
    hall.sell()
    till = new_page("manager", "/till/")
    till.get_by_role("button", name="6 ON").first.click()
    till.get_by_role("button", name="Card or split").click()
    typed = {"On the card": "5", "Cash given": "2000", "Reference from the terminal": "A1"}
    fill_in(till, "The card was approved", **typed)
    expect(till.get_by_text("Were you handed $2,000.00 in cash? $3.00 is due.")).to_be_visible()
    press(till, "Go back")
    expect(till.get_by_role("dialog")).to_contain_text("Nothing was changed.")
    press(till, "Cancel")
    assert expected(hall) == {"Manager": 50_00, "Cashier": 16_00}

    till.get_by_role("button", name="Clear").click()
    till.keyboard.type("r1")
    till.keyboard.press("Enter")
    press(till, "Void")
    expect(till.get_by_label("The cash comes out of")).to_have_value("own_drawer")
    press(till, "Player did not pay")
    expect(till.get_by_label("The cash comes out of")).to_have_value("sellers_drawer")
    till.get_by_label("The cash comes out of").select_option(label="My drawer")
    fill_in(till, "Void it", **{"What was the mistake?": "Wrong book"})
    expect(till.get_by_text("Receipt 1 is void.")).to_be_visible()

    till.goto("/receipts/2/")
    press(till, "Void")
    till.get_by_label("Cashier’s drawer").check()
    fill_in(till, "Void it", **{"What was the mistake?": "Never paid"})
    expect(till.get_by_text("Receipt 2 is void.")).to_be_visible()
    assert expected(hall) == {"Manager": 42_00, "Cashier": 8_00}
