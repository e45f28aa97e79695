"""Later prices, needs and trade-ins. The server and the till run the same cases."""

import json
from pathlib import Path

import pytest

from refunds.selectors.paper import refunded_from_the_floor, returned_paper
from tests.support.hall import Refused, refused
from tests.support.players import new_player
from tests.support.products import add_goods, add_need, balances, buy, edit_product

CASES = json.loads(Path(__file__).with_name("terms_cases.json").read_text(encoding="utf-8"))
BOOK, CODE = "6 ON Regular Book", "6-on-regular-book"

JUDGE_BASKETS = """async ({ session, cases }) => {
  const rules = await import("/static/sales/till/rules.js");
  const lines = (shelf, quantities = {}) =>
    Object.entries(quantities).map(([code, quantity]) => (
      { line: { shelf, quantity }, goods: session[shelf].find((goods) => goods.code === code) }
    ));
  return cases.map(({ items, packages, trade_ins: tradeIns, shown, holdings }) => {
    const basket = [
      ...lines("packages", packages), ...lines("products", items), ...lines("trade_ins", tradeIns),
    ];
    return [
      rules.costCents(session, basket, holdings),
      rules.whyNotSold(session, basket, shown, holdings),
    ];
  });
}"""


@pytest.fixture
def hall(hall):
    edit_product(hall, BOOK, later_price_cents=6_00)
    edit_product(hall, "Bonanza", later_price_cents=75, trade_in_cents=25)
    add_need(hall, "Lightning", 2, BOOK)
    return hall


def server_answer(hall, **sale):
    try:
        return hall.cashier.post(hall.at("sales/"), **sale), None
    except Refused as refusal:
        return None, refusal


def test_the_server_and_the_till_agree_on_each_basket(new_page, hall):
    add_goods(hall, "Dauber", 2_50, 13_00)
    add_goods(hall, "Pop", 1_50, 13_00)
    add_goods(hall, "Coffee", 2_00, 5_00, tax_included=True)
    for listed in hall.manager.get("price-lists/"):
        if listed["session_type"] != "evening":
            continue
        package = {"name": "Book and dauber", "items": {CODE: 1, "dauber": 1}, "price_cents": 10_00}
        listed["packages"].append(package)
        hall.manager.put(f"price-lists/{listed.pop('id')}/", **listed | {"version": None})
    hall.set_rules(minimum_purchase_cents=8_00, minimum_counts="everything")
    hall.open()
    [session] = hall.cashier.get("till/")["sessions"]
    colours = {each["name"]: each["colour_words"] for each in session["products"]}
    assert [colours[name] for name in (BOOK, "Lightning", "Dauber")] == ["Blue on top", "Red", ""]
    prices = {each["code"]: each["price_cents"] for each in session["products"]}
    at_the_till = []
    for case in CASES:
        sale = {key: case[key] for key in case.keys() - {"name", "earlier", "refusal", "says"}}
        known = {"shown": case.get("book_seen", False)}
        if earlier := case.get("earlier"):
            total = sum(prices[code] * quantity for code, quantity in earlier.items())
            sale["book_receipt"] = code = buy(hall, total, earlier)["code"]
            known["shown"] = hall.cashier.get(f"receipts/{code}/")["has_regular_book"]
            known["holdings"] = hall.cashier.get(hall.at("holdings/"), receipt=code)
        at_the_till.append(case | known)
        _, refusal = server_answer(hall, **sale)
        assert (refusal and refusal.code) == case.get("refusal"), (case["name"], refusal)
        assert case.get("says", "") in str(refusal), case["name"]
    page = new_page(None, "/sign-in/")
    answers = page.evaluate(JUDGE_BASKETS, {"session": session, "cases": at_the_till})
    for case, (total, words) in zip(CASES, answers, strict=True):
        assert (total, bool(words)) == (case["total_cents"], "refusal" in case), case["name"]
        assert case.get("says", "") in words, case["name"]


def refund(hall, receipts, items, **more):
    codes = [each["code"] for each in receipts]
    signed = {"reason": "Had to go.", "approval": hall.manager.approval}
    return hall.cashier.post("refunds/", receipts=codes, items=items, **signed, **more)


def void(hall, receipt):
    return hall.cashier.post(f"receipts/{receipt['code']}/void/", reason="A mistake.")


def test_no_void_or_refund_dodges_a_later_price_or_a_need(hall):
    hall.open()
    first = buy(hall, 8_00, {BOOK: 1})
    second = buy(hall, 6_00, {BOOK: 1}, book_receipt=first["code"])
    special = buy(hall, 1_50, {"Lightning": 1}, book_receipt=second["code"])
    for receipt, why in ((first, "has a cheaper"), (second, "Lightning on receipt 3 needs 2")):
        with refused("cannot_void") as refusal:
            void(hall, receipt)
        assert why in refusal.message
    with refused("cheaper_first"):
        refund(hall, [first], {CODE: 1})
    with refused("still_needed"):
        refund(hall, [second], {CODE: 1})
    both = refund(hall, [first, second, special], {CODE: 1, "lightning": 1})
    assert both["total_cents"] == 7_50
    void(hall, first)
    assert balances(hall)[f"sales:{CODE}"] == 0


def test_traded_paper_is_spoiled_until_the_trade_is_voided(hall):
    edit_product(hall, "Club Special", trade_in_cents=50)
    hall.open()
    old = buy(hall, 2_00, {"Club Special": 2})

    def trade(*faces):
        keyed = {"club-special": list(faces)}
        shown = {"book_receipt": old["code"], "traded_faces": keyed}
        return buy(hall, 50, trade_ins={"club-special": 1}, **shown)

    with refused("bad_input"):
        trade(99_999_999)
    void(hall, trade(4))
    new = trade(1)
    assert [line["label"] for line in new["lines"]] == ["Club Special (trade-in)"]
    with refused("cannot_void"):
        void(hall, old)
    with refused("not_held"):
        refund(hall, [old], {"club-special": 2})
    checks = {each["code"]: each for each in hall.manager.get(hall.at("summary/"))["checklist"]}
    assert "Traded in, and kept as spoiled: 1." in checks["paper"]["detail"]
    hall.start("Club Special")
    hall.complete(1, 10)
    assert hall.claim(1)["reason"] == "This face was traded in."
    assert hall.claim(4)["status"] == "valid"
    with refused("off_sale"):
        trade()


def test_a_traded_card_is_refunded_with_all_that_was_paid_for_it(hall):
    edit_product(hall, "Bonanza", later_price_cents=40)
    hall.open()
    first = buy(hall, 8_50, {BOOK: 1, "Bonanza": 1}, card_cents=8_50, card_reference="A1")
    later = buy(hall, 40, {"Bonanza": 1}, book_receipt=first["code"])

    def trade(quantity):
        cards = {"bonanza": quantity}
        return buy(hall, 25 * quantity, trade_ins=cards, book_receipt=later["code"])

    void(hall, trade(1))
    both = trade(2)
    again = trade(1)
    with refused("cheaper_first"):
        refund(hall, [again], {"bonanza": 1})
    slips = [refund(hall, [again, both], {"bonanza": 1}) for _ in range(2)]
    assert [(each["card_cents"], each["cash_cents"]) for each in slips] == [(0, 65), (50, 50)]
    assert balances(hall)["sales:bonanza"] == 0


def test_a_devices_shop_follows_the_same_terms(hall):
    session_id = hall.open()["id"]
    player = new_player(hall)

    def shop():
        return {each["name"]: each for each in player.get("play/shop/")[0]["items"]}

    def purchase(total_cents, **basket):
        player.post("play/purchases/", session_id=session_id, total_cents=total_cents, **basket)

    purchase(9_00, items={CODE: 1, "bonanza": 2})
    assert shop()["Lightning"]["lacks"] == f"2 × {BOOK}"
    with refused("product_needed"):
        purchase(1_50, items={"lightning": 1})
    purchase(6_00, items={CODE: 1})
    assert (shop()["Lightning"]["lacks"], shop()["Bonanza (trade-in)"]["room"]) == ("", 2)
    old = {face["number"] for face in player.faces("Bonanza")}
    purchase(25, trade_ins={"bonanza": 1})
    new = {face["number"] for face in player.faces("Bonanza")}
    assert (len(new), len(new & old), player.balance) == (2, 1, 34_75)


def test_a_runner_reports_each_price(hall):
    hall.open()
    figures = {"items": {CODE: 2, "bonanza": 4}, "later_items": {CODE: 3}}
    report = hall.runner.post(hall.at("floor-sales/"), **figures, trade_ins={"bonanza": 2})
    assert report["total_cents"] == 36_50
    page = hall.runner.client.get(f"/floor-sales/{report['id']}/correct/").content.decode()
    assert f'name="later_items.{CODE}"' in page
    assert 'name="later_items.bonanza"' not in page
    with refused("not_sold"):
        hall.runner.post(hall.at("floor-sales/"), later_items={"bonanza": 1})
    receipt = buy(hall, 8_00, {BOOK: 1})
    assert refund(hall, [receipt], {}, floor_items={CODE: 4})["total_cents"] == 26_00
    with refused("refunded_since"):
        hall.manager.post(f"floor-sales/{report['id']}/void/", reason="Mistyped.")


def test_a_runners_fee_for_a_trade_in_is_refunded_once_and_only_with_its_card(hall):
    hall.open()
    receipt = buy(hall, 9_00, {BOOK: 1, "Bonanza": 2})
    hall.runner.post(hall.at("floor-sales/"), trade_ins={"bonanza": 1})
    fee = {"floor_trade_ins": {"bonanza": 1}}
    with refused("card_needed"):
        refund(hall, [receipt], {}, **fee)
    assert refund(hall, [receipt], {"bonanza": 1}, **fee)["cash_cents"] == 50 + 25
    with refused("not_held"):
        refund(hall, [receipt], {"bonanza": 1}, **fee)
    refund(hall, [receipt], {"bonanza": 1})
    assert balances(hall)["sales:bonanza"] == 0
    assert returned_paper(hall.session["id"]) == {"bonanza": 2}
    assert not refunded_from_the_floor(hall.session["id"])
    hall.assert_books_are_sound()


def test_terms_that_make_no_sense_are_refused(hall):
    for name, changes, field in (
        (BOOK, {"trade_in_cents": 1_00}, "trade_in_cents"),
        (BOOK, {"tax_bp": 13_00}, "tax_bp"),
        (BOOK, {"kind": "goods"}, "kind"),
        ("Bonanza", {"needs": [{"product": "bonanza"}]}, "needs.0.product"),
        ("Bonanza", {"needs": [{"product": "nothing"}]}, "needs.0.product"),
    ):
        with refused("bad_input") as refusal:
            edit_product(hall, name, **changes)
        assert field in refusal.fields
    assert "6 ON Regular Book: one price → $6 after your first." in hall.manager.questions[0]
