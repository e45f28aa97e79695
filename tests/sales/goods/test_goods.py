from datetime import timedelta

from hall.details.selectors.hall import the_hall
from reports.pack import pack_of
from sales.goods.rules import Taxed, tax_by_line, tax_to_give_back
from sessions.models import BingoSession
from tests.support.hall import MONDAY, refused
from tests.support.players import new_player
from tests.support.products import add_goods, balances, buy, edit_product


def test_tax_is_rounded_half_up_once_a_receipt():
    assert tax_by_line([Taxed(2_50, 13_00, False)] * 2) == [33, 32]
    assert tax_by_line([Taxed(1_13, 13_00, True), Taxed(7_50, 13_00, False)]) == [13, 98]
    assert tax_by_line([Taxed(10, 5_00, False), Taxed(5_00, 0, False)]) == [1, 0]


def test_refunds_one_by_one_give_back_all_the_tax():
    back = [tax_to_give_back(98, sold=3, returned_before=n, returned=1) for n in range(3)]
    assert back == [33, 32, 33]


def test_goods_are_booked_apart_from_bingo_and_their_stock_is_kept(hall):
    add_goods(hall, "Dauber", 2_50, 13_00, barcode="012345678905")
    with refused("bad_input"):
        add_goods(hall, "Pen", 1_00, barcode="0012345678905")
    hall.open()
    buy(hall, 2_83, {"Dauber": 1})
    hall.manager.post("goods/dauber/deliveries/", quantity=24)
    receipt = buy(hall, 16_48, {"Dauber": 3, "6 ON Regular Book": 1})
    mistake = buy(hall, 5_65, {"Dauber": 2})
    hall.cashier.post(f"receipts/{mistake['code']}/void/", reason="A mistake.")
    assert (receipt["cash_cents"], receipt["rounding_cents"]) == (16_50, 2)
    slip = hall.cashier.client.get(f"/receipts/{receipt['number']}/print/").content.decode()
    assert all(words in slip for words in ("$15.50", "Tax at 13%", "$0.98"))
    with refused("not_sold"):
        hall.runner.post(hall.at("floor-sales/"), items={"dauber": 1})
    with refused("not_free"):
        hall.manager.post(hall.at("free-cards/"), items={"dauber": 1}, reason="A gift.")
    assert [each["on_hand"] for each in hall.manager.get("goods/")] == [21]
    count = hall.manager.post("goods/dauber/counts/", quantity=20)
    assert (count["expected"], count["difference"], count["on_hand"]) == (21, -1, 20)
    hall.close()
    summary = hall.manager.get(hall.at("summary/"))
    assert summary["sales_cents"] == 8_00
    assert [each["amount_cents"] for each in summary["goods"]] == [10_00, 1_31]
    pack = pack_of(BingoSession.objects.get(), the_hall())
    assert pack.table("sales-by-seller").total("before_refunds_cents") == 8_00
    assert pack.table("goods").total("amount_cents") == 11_31
    report = hall.manager.get("reports/goods/", **{"from": str(MONDAY), "to": str(MONDAY)})
    assert {each["key"]: each["value"] for each in report["stats"]} == {
        "goods_cents": 10_00,
        "tax_cents": 1_31,
    }


def test_a_new_rate_starts_on_its_date_and_a_refund_keeps_the_old_one(hall):
    tuesday = MONDAY + timedelta(days=1)
    add_goods(hall, "Dauber", 2_00, 13_00)
    edit_product(hall, "Dauber", tax_changes=[{"starts_on": str(tuesday), "rate_bp": 15_00}])
    hall.open()
    receipt = buy(hall, 2_26, {"Dauber": 1})
    hall.close()
    hall.open(day=tuesday)
    buy(hall, 2_30, {"Dauber": 1})
    signed = {"reason": "It was dry.", "approval": hall.manager.approval}
    back = hall.cashier.post("refunds/", receipts=[receipt["code"]], items={"dauber": 1}, **signed)
    assert (back["total_cents"], balances(hall)["tax_owed"]) == (2_26, 30)


def test_a_device_cannot_buy_goods_that_nobody_would_hand_over(hall):
    add_goods(hall, "Coffee", 2_00)
    hall.open()
    player = new_player(hall)
    with refused("not_sold"):
        player.buy("Coffee")
    player.buy_at_till("Coffee")
