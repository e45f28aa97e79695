from datetime import timedelta

import pytest

from core.audit.models import AuditEntry
from games.models import Game
from ledger.selectors import balance
from sales.till.selectors.floor_sales import yet_to_report
from tests.support.cash import count, deliver, hand, move_cash, own_drawer
from tests.support.hall import refused


def report(hall, who=None, **more):
    items = {name.replace("_", "-"): each for name, each in more.pop("sold", {}).items()}
    return (who or hall.runner).post(hall.at("floor-sales/"), items=items, **more)


def sold(hall, **items):
    return report(hall, sold=items)


def owed(hall):
    return [prize["amount_cents"] for prize in hall.runner.get("prizes/", status="owed")]


def waiting_for(name):
    return yet_to_report(Game.objects.get(name=name))


def test_floor_sales_feed_the_prize_and_the_pots(hall):
    hall.open()
    before = hall.pot("Loonie")["prize_cents"]
    first = sold(hall, share_the_wealth=40, loonie_pot_ticket=100)
    assert (first["total_cents"], [line["late"] for line in first["lines"]]) == (
        240_00,
        [False] * 2,
    )
    assert (before, hall.pot("Loonie")["prize_cents"]) == (100_00, 130_00)
    hall.play("Share The Wealth")
    assert owed(hall) == [20_00]


def test_the_caller_learns_who_has_yet_to_report(hall):
    hall.open()
    other, untracked = hall.hire("other", "runner"), hall.hire("untracked", "runner")
    lot = deliver(hall)
    hand(hall, "issue", lot, hall.runner, 1, 50)
    hand(hall, "issue", lot, other, 51, 100)
    hand(hall, "issue", lot, hall.cashier, 101, 150)
    move_cash(hall, "float", 20_00, untracked)
    assert waiting_for("Share The Wealth") == ["Other", "Runner", "Untracked"]
    assert waiting_for("Lightning") == ["Untracked"]
    asked = ["needs your report" in who.client.get("/runner/").text for who in (other, untracked)]
    assert asked == [False, True]

    sold(hall, share_the_wealth=5)
    report(hall, untracked)
    assert waiting_for("Share The Wealth") == ["Other"]
    hall.start("Lightning")
    assert waiting_for("Share The Wealth") == ["Other", "Runner", "Untracked"]
    hall.play("Lightning")
    assert hall.caller.get("console/")["yet_to_report"] == ["Untracked"]


def test_a_report_is_held_to_the_paper_issued_and_to_the_price_list(hall):
    hall.open()
    hand(hall, "issue", deliver(hall), hall.runner, 1, 50)
    sold(hall, share_the_wealth=30)
    with refused("bad_input") as refusal:
        sold(hall, lightning=1, share_the_wealth=21)
    assert "has 20 of Share The Wealth left" in refusal.message
    with refused("not_sold"):
        sold(hall, warm_ups=1)
    with refused("not_yours"):
        report(hall, staff_id=hall.cashier.staff.id)
    assert hall.runner.get(hall.at("paper/mine/"))["left"] == {"share-the-wealth": 20}
    assert hall.hire("other", "runner").get(hall.at("floor-sales/")) == []


def test_sales_reported_after_the_prize_was_paid_make_the_winner_whole(hall):
    hall.open()
    sold(hall, share_the_wealth=40)
    hall.play("Share The Wealth")
    hall.runner.post("prizes/1/pay/")
    assert sold(hall, share_the_wealth=30)["lines"][0]["late"]
    assert owed(hall) == [15_00]


def test_sales_reported_after_the_close_explain_the_overage_and_reach_the_pot(hall):
    hall.open()
    sold(hall, players_progressive=30)
    hall.play("Player's Progressive")
    assert count(hall.runner, 90_00)["over_cents"] == 30_00
    hall.close()
    signed, pot = hall.manager.get(hall.at("summary/")), balance("pot:players-progressive")

    hall.wait(timedelta(days=1))
    with refused("approval_needed"):
        sold(hall, players_progressive=15)
    report(hall, sold={"players_progressive": 15}, approval=hall.manager.approval)
    assert balance("pot:players-progressive") - pot == 10_00
    assert owed(hall) == [30_00]
    assert (own_drawer(hall.runner)["over_cents"], own_drawer(hall.runner)["counted"]) == (0, True)
    assert hall.manager.get(hall.at("summary/")) | {"since_close": []} == signed


def test_a_mistyped_report_is_voided_once(hall):
    hall.open()
    wrong = sold(hall, lightning=100)
    assert count(hall.runner, 0)["over_cents"] == -150_00
    hall.manager.post(f"floor-sales/{wrong['id']}/void/", reason="It was meant for a test.")
    assert (balance("sales:lightning"), own_drawer(hall.runner)["over_cents"]) == (0, 0)
    assert balance(f"over_short:{hall.runner.staff.id}") == 0
    with refused("already_void"):
        hall.manager.post(f"floor-sales/{wrong['id']}/void/", reason="Again.")


def test_a_line_of_a_fallback_sheet_gets_a_late_receipt(hall):
    hall.open()
    hall.sell()
    hall.play("Share The Wealth")
    count(hall.cashier, 28_00)
    line = {"items": {"6-on-regular-book": 1, "share-the-wealth": 12}}
    with refused("approval_needed"):
        hall.cashier.post(hall.at("sheet-sales/"), **line)
    receipt = hall.manager.post(hall.at("sheet-sales/"), staff_id=hall.cashier.staff.id, **line)
    assert (receipt["number"], receipt["late"], receipt["seller_name"]) == (2, True, "Cashier")
    assert owed(hall) == [6_00]
    [drawer] = hall.cashier.get("drawers/mine/")
    assert (drawer["expected_cents"], drawer["over_cents"]) == (28_00, 0)


def test_the_figures_that_replace_a_voided_report_are_not_counted_twice(hall):
    hall.open()
    wrong = sold(hall, share_the_wealth=40, players_progressive=30)
    hall.play("Share The Wealth")
    hall.play("Player's Progressive")
    prizes, pot = owed(hall), balance("pot:players-progressive")
    hall.manager.post(f"floor-sales/{wrong['id']}/void/", reason="Mistyped.")
    sold(hall, share_the_wealth=46, players_progressive=24)
    assert owed(hall) == [23_00, prizes[1]]
    assert balance("pot:players-progressive") == pot


def test_an_earlier_refund_is_not_counted_back_in_when_a_report_is_replaced(hall):
    hall.open()
    figures = {"share_the_wealth": 40, "players_progressive": 30}
    book, wrong = hall.sell(), sold(hall, **figures)
    back = {"share-the-wealth": 10, "players-progressive": 15}
    handed = {"receipts": [book["code"]], "floor_items": back, "total_cents": 40_00}
    hall.cashier.post("refunds/", **handed, reason="Unwell.", approval=hall.manager.approval)
    hall.sell("Share The Wealth", 10, book_seen=True)
    hall.sell("Player's Progressive", 15, book_seen=True)
    hall.wait(60)
    hall.play("Share The Wealth")
    hall.play("Player's Progressive")
    before = owed(hall), balance("pot:players-progressive")
    hall.manager.post(f"floor-sales/{wrong['id']}/void/", reason="The wrong runner.")
    sold(hall, **figures)
    assert (owed(hall), balance("pot:players-progressive")) == before


@pytest.mark.parametrize("after_the_win", [False, True])
def test_late_sales_keep_a_raised_jackpot_level_with_its_consolation(hall, after_the_win):
    hall.set_rules(high_consolation="raise_the_jackpot")
    hall.open()
    sold(hall, bonanza=20)
    hall.start("Bonanza")
    hall.call("65")
    hall.claim(1)
    if after_the_win:
        hall.close_part()
    sold(hall, bonanza=20)
    if not after_the_win:
        hall.close_part()
    assert owed(hall) == [10_00]
    assert (balance("guarantees:bonanza"), balance("pot:bonanza")) == (8_00, 10_00)


def test_a_mistyped_line_of_a_sheet_is_voided_by_a_manager_after_its_game(hall):
    hall.open()
    hall.sell()
    hall.play("Share The Wealth")
    count(hall.cashier, 8_00)
    line = {"items": {"share-the-wealth": 12}, "approval": hall.manager.approval}
    hall.cashier.post(hall.at("sheet-sales/"), **line)
    with refused("approval_needed"):
        hall.cashier.post("receipts/2/void/", reason="Entered twice.")
    hall.manager.post("receipts/2/void/", reason="Entered twice.")
    assert AuditEntry.objects.get(action="sale.voided").facts["override"]
    assert balance("sales:share-the-wealth") == balance(f"over_short:{hall.cashier.staff.id}") == 0


def test_a_sheet_entered_after_the_close_explains_cash_that_is_already_in_the_safe(hall):
    hall.open()
    hall.sell()
    count(hall.cashier, 16_00)
    hall.close()
    line = {"items": {"6-on-regular-book": 1}, "staff_id": hall.cashier.staff.id}
    hall.manager.post(hall.at("sheet-sales/"), **line)
    assert (balance("safe"), own_drawer(hall.cashier)["over_cents"]) == (16_00, 0)


def test_checking_a_face_shows_that_face_and_changes_nothing(hall):
    hall.open()
    with refused("not_in_play"):
        hall.runner.get("face-check/", number=1)
    hall.start("Page 2")
    hall.call("1-4 74")
    entries = AuditEntry.objects.count()
    near = hall.runner.get("face-check/", number=1)
    assert (near["called"], near["parts"][0]["needs"]) == ([1, 2, 3, 4], ["B-5"])
    with refused("no_such_face"):
        hall.runner.get("face-check/", number=999)
    assert AuditEntry.objects.count() == entries

    hall.call("5")
    parts = hall.runner.get("face-check/", number=1)["parts"]
    assert [part["complete"] for part in parts] == [True, False]
    assert hall.game["claims"] == []


def test_a_report_whose_paper_was_refunded_cannot_be_voided(hall):
    hall.open()
    book, floor = hall.sell(), sold(hall, lightning=2)
    handed = {"receipts": [book["code"]], "floor_items": {"lightning": 1}, "total_cents": 1_50}
    hall.cashier.post("refunds/", **handed, reason="Unwell.", approval=hall.manager.approval)
    with refused("refunded_since"):
        hall.manager.post(f"floor-sales/{floor['id']}/void/", reason="Mistyped.")
    checks = {each["code"]: each for each in hall.manager.get(hall.at("summary/"))["checklist"]}
    assert checks["paper"]["detail"].endswith("Refunded, and kept as spoiled: 1.")


def test_regular_books_sold_on_the_floor_count_towards_attendance(hall):
    hall.open()
    hall.sell()
    report(hall, sold={"6-on-regular-book": 3, "lightning": 9})
    for name, label in (("tonight", "Attendance"), ("attendance", "Players")):
        stats = hall.manager.get(f"reports/{name}/")["stats"]
        assert {stat["label"]: stat["value"] for stat in stats}[label] == 4
