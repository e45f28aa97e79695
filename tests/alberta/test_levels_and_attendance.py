"""Pay levels, partial events and the attendance reading."""

from collections import Counter

import pytest

from floor.loops import attendance_reading
from games.selectors.programs import program_plans
from hall.house_rules import HouseRules
from ledger.selectors import balance
from planning.rules.program_checks import check_program
from planning.selectors.programs import setup_for
from sessions.models import Product
from tests.alberta.set_up import TOP_ROW, add_product, page_text, won, words
from tests.support.hall import refused
from tests.support.prizes import set_prize
from verification.prizes.rules.shares import Winner, shares_by_level

BY_ATTENDANCE = {
    "kind": "attendance",
    "amount_cents": 10_00,
    "steps": [
        {"from_players": 3, "amount_cents": 30_00},
        {"from_players": 4, "amount_cents": 40_00},
    ],
}


def add_second_half(**facts):
    add_product("Second Half", 4_00, "page-4", "page-5", kind="regular_book", partial=True, **facts)


@pytest.mark.parametrize(
    ("cards", "counts", "shares"),
    [
        ([(1, 100_00, 0), (2, 50_00, 0)], [1, 2], {1: [50_00], 2: [25_00]}),
        ([(1, 25_00, 0), (1, 50_00, 0)], [1], {1: [50_00]}),
        ([(1, 25_00, 0), (1, 50_00, 0)], [1, 1], {1: [25_00, 12_50]}),
        (
            [(1, 50_00, 0), (2, 10_00, 5_00), (3, 100_00, 0)],
            [1, 2, 3],
            {1: [16_70], 2: [5_00], 3: [33_35]},
        ),
    ],
)
def test_shares_of_100_dollars_by_level(cards, counts, shares):
    winners = [Winner(player, place, *level) for place, (player, *level) in enumerate(cards)]
    assert shares_by_level(100_00, winners, Counter(counts), HouseRules()) == shares


def test_a_cheap_card_is_paid_at_its_level_and_the_hall_keeps_the_rest(alberta):
    level = {"pay_level_bp": 50_00, "minimum_payout_cents": 15_00}
    add_product("Value Book", 4_00, "page-2", kind="regular_book", **level)
    alberta.open()
    full, cheap = alberta.sell(), alberta.sell("Value Book")
    alberta.start("Page 2")
    alberta.call(TOP_ROW)
    assert len(alberta.caller.get("console/")["papers"]) == 2
    with refused("which_paper"):
        alberta.claim(1, [full])
    with refused("wrong_level"):
        alberta.claim(4, [cheap], product="6-on-regular-book")
    alberta.runner.post(alberta.at("floor-sales/"), items={"6-on-regular-book": 1})
    from_a_runner = alberta.claim(4, [cheap], product="6-on-regular-book")
    alberta.caller.post(f"claims/{from_a_runner['id']}/withdraw/")
    alberta.claim(1, [full], product="9-on-regular-book")
    alberta.claim(4, [cheap], product="value-book")

    closing = alberta.close_part()

    assert won(closing) == [share["each_cents"] for share in closing["shares"]] == [25_00, 15_00]
    assert (balance("prizes:page-2"), balance("share_rounding")) == (40_00, 0)
    assert "One winner, $25; one winner, $15." in words(alberta)
    levels = page_text(alberta.manager, "/guide/").split("Pay levels")[1]
    assert "Value Book" in levels and "$0.00" not in levels.split("</table>")[0]


def test_a_partial_book_sells_from_its_game_and_wins_only_its_own(alberta):
    add_second_half(on_sale_from="page-2")
    alberta.set_rules(minimum_purchase_cents=8_00)
    alberta.open()
    with refused("not_on_sale_yet"):
        alberta.sell("Second Half")
    alberta.start("Page 2")
    half, whole = alberta.sell("Second Half"), alberta.sell()
    alberta.call(TOP_ROW)
    alberta.claim(1, [half])
    assert alberta.close_part() is None
    assert "part of the session only" in alberta.game["claims"][0]["reason"]
    alberta.play("Page 2", [whole])

    assert won(alberta.play("Page 4", [half])[0]) == [50_00]
    handed_back = {"receipts": [str(half["number"])], "items": {"second-half": 1}}
    refund = alberta.cashier.post(
        "refunds/", **handed_back, reason="Ill", approval=alberta.manager.approval
    )
    assert refund["total_cents"] == 2_00


@pytest.mark.parametrize(("allowed", "outcome"), [(True, "wins"), (False, "needs_ticket")])
def test_whether_a_partial_book_plays_for_the_loonie(hall, allowed, outcome):
    add_second_half()
    hall.set_rules(partial_books_win_lucky_pots=allowed)
    hall.open()
    half = hall.sell("Second Half")
    if not allowed:
        with refused("whole_book_needed"):
            hall.sell("Loonie Pot Ticket", book_receipt=half["number"])
        ticket = hall.sell("Loonie Pot Ticket", book_receipt=(book := hall.sell())["number"])
        hall.cashier.post(f"receipts/{book['number']}/void/", reason="Wrong book")
    else:
        ticket = hall.sell("Loonie Pot Ticket", book_receipt=half["number"])
    hall.indicator(9)
    hall.start("Page 4")
    hall.call("1 16 31 46 9 61")

    assert hall.claim(1, [half, ticket])["pots"][0]["outcome"] == outcome


def test_the_reading_is_taken_on_time_and_fixes_the_prizes(alberta):
    add_second_half()
    set_prize("page-2", **BY_ATTENDANCE)
    alberta.set_rules(attendance_reading_minutes=-10)
    alberta.open()
    for product in ("6 ON Regular Book", "9 ON Regular Book", *["Second Half"] * 3):
        alberta.sell(product)
    assert attendance_reading() == 50 * 60
    alberta.wait(50 * 60)
    attendance_reading()
    assert attendance_reading() is None
    alberta.sell()

    [reading] = alberta.auditor.get(alberta.at("attendance-readings/"))
    assert (reading["whole"], reading["partial"], reading["players"]) == (2, 3, 3)
    assert alberta.snapshot["announcement"] == "The attendance for prizes is 3."
    assert words(alberta).startswith("The attendance for prizes is 3.")
    alberta.start("Page 2")
    assert alberta.snapshot["game"]["parts"][0]["prize_cents"] == 30_00


def test_a_session_opened_late_is_read_at_its_first_game(alberta):
    alberta.set_rules(attendance_reading_minutes=-60)
    alberta.open()
    assert attendance_reading() is None
    alberta.sell()
    alberta.start("Page 2")

    [reading] = alberta.auditor.get(alberta.at("attendance-readings/"))
    assert reading["players"] == 1


def test_a_game_takes_a_reading_that_the_timer_missed(alberta):
    alberta.open()
    alberta.sell()
    alberta.wait(3600)
    alberta.start("Mini 1")

    assert alberta.snapshot["announcement"] == "The attendance for prizes is 1."


def test_only_regular_books_count_towards_albertas_minimum(alberta):
    alberta.set_rules(minimum_purchase_cents=10_00)
    alberta.open()
    with refused("below_minimum") as refusal:
        items = {"6-on-regular-book": 1, "super-jackpot": 2}
        alberta.cashier.post(alberta.at("sales/"), items=items, total_cents=12_00)

    assert "$10.00 in regular books. Add $2.00 more" in refusal.message
    assert alberta.sell("9 ON Regular Book")["total_cents"] == 12_00


def test_a_packages_discount_does_not_put_its_book_below_the_minimum(alberta):
    alberta.set_rules(minimum_purchase_cents=8_00)
    alberta.open()
    order = {"packages": {"night-out": 1}, "total_cents": 12_00}

    assert alberta.cashier.post(alberta.at("sales/"), **order)["total_cents"] == 12_00


def test_a_program_warns_of_a_product_that_would_never_be_on_sale(alberta):
    def warnings(game):
        product = Product.objects.filter(code="lightning")
        product.update(on_sale_from=game)
        plans = program_plans()
        return {finding.code for finding in check_program(plans[0], setup_for(plans))}

    assert warnings("lightning") - warnings("page-1") == {"never_on_sale"}
