"""U.S. cash, Braille cards, door prizes, free cards and the written policies."""

import pytest

from ledger.selectors import balance
from tests.alberta.set_up import FACE_ONE, TOP_ROW, page_text, won
from tests.support.cash import count, own_drawer
from tests.support.hall import refused
from tests.support.prizes import SIGNED
from tests.support.products import edit_product


def test_albertas_rate_stays_within_one_percent_of_the_banks(alberta):
    for rates in (
        {"us_rate_cents": 135_00},
        {"us_rate_cents": 133_64, "us_bank_rate_cents": 135_00},
    ):
        with refused("bad_input"):
            alberta.manager.patch("house-rules/", **rates)
    alberta.manager.patch("house-rules/", us_rate_cents=133_65, us_bank_rate_cents=135_00)

    assert alberta.cashier.get("prices/")["sessions"][0]["us_rate_cents"] == 133_65


def test_us_notes_from_the_till_to_the_bank(hall):
    hall.set_rules(us_rate_cents=135_20)
    hall.open()
    receipt = hall.sell(us_cents=20_00)
    assert (receipt["us_worth_cents"], receipt["change_cents"]) == (27_05, 19_05)
    assert "US$20.00 in notes" in page_text(hall.cashier, f"/receipts/{receipt['number']}/print/")
    assert hall.sell(us_cents=5_00, cash_cents=2_00)["change_cents"] == 75
    voided = hall.sell(us_cents=10_00)
    hall.cashier.post(f"receipts/{voided['number']}/void/", reason="Wrong book")
    hall.sell(quantity=5)

    # Of $56 in sales, $33.80 came as US$25. The US$5 note has gone missing.
    assert count(hall.cashier, 22_20, us_cents=20_00)["over_cents"] == 0
    assert own_drawer(hall.cashier)["us_over_cents"] == -5_00
    short = f"over_short:{hall.cashier.staff.id}"
    assert (balance("us_cash:safe"), balance(short)) == (27_04, 6_76)
    count(hall.cashier, 22_20, us_cents=25_00, approval=hall.manager.approval)
    assert (balance("us_cash:safe"), balance(short)) == (33_80, 0)

    with refused("bad_input"):
        hall.manager.post("safe/us-cash/deposits/", us_cents=26_00, banked_cents=35_00)
    left = hall.manager.post("safe/us-cash/deposits/", us_cents=25_00, banked_cents=34_01)
    assert left == {"us_cents": 0, "worth_cents": 0}
    assert [balance(name) for name in ("bank", "exchange", "us_cash:safe")] == [34_01, 21, 0]
    assert hall.manager.post("safe/us-cash/counts/", us_cents=1_00)["worth_cents"] == 1_35


def test_us_cash_that_is_refused(hall):
    hall.open("Matinee")
    with refused("no_us_cash"):
        hall.sell(us_cents=20_00)
    hall.set_rules(us_rate_cents=135_00)
    hall.open()
    for cents, code in ((5_00, "cash_short"), (20_50, "bad_input"), (2_000_00, "bad_input")):
        with refused(code):
            hall.sell(us_cents=cents)


def test_a_braille_card_is_registered_sold_and_verified(alberta):
    with refused("bad_input"):
        alberta.manager.post("braille-cards/", number=7, numbers=FACE_ONE[::-1])
    for number in range(7, 14):
        alberta.manager.post("braille-cards/", number=number, numbers=FACE_ONE)
    alberta.open()
    receipt, other = alberta.sell()["number"], alberta.sell()["number"]
    with refused("too_many_cards"):
        alberta.cashier.post("braille-loans/", receipt=receipt, cards=list(range(7, 14)))
    alberta.cashier.post("braille-loans/", receipt=receipt, cards=[7])
    with refused("card_out"):
        alberta.cashier.post("braille-loans/", receipt=other, cards=[7])
    alberta.start("Page 2")
    alberta.call(TOP_ROW)
    with refused("not_lent"):
        alberta.claim(8, braille=True)

    assert alberta.claim(7, braille=True)["receipts"] == [receipt]
    assert won(alberta.close_part()) == [50_00]


def test_a_door_prize_is_drawn_among_players_and_paid_once(hall):
    hall.open()
    players = {hall.sell()["number"], hall.sell()["number"]}
    hall.sell("Lightning", book_seen=True)
    hall.cashier.post(f"receipts/{hall.sell()['number']}/void/", reason="Wrong book")
    draw = {"name": "Spring draw", "amount_cents": 25_00}

    first = hall.caller.post(hall.at("door-prizes/"), **draw)
    assert f"receipt {first['receipt']} wins Spring draw, $25" in hall.snapshot["announcement"]
    with refused("draw_waiting"):
        hall.caller.post(hall.at("door-prizes/"), **draw)
    hall.caller.post(f"door-prizes/{first['id']}/pass/")
    second = hall.caller.post(hall.at("door-prizes/"), **draw)
    hall.paymaster.post(f"door-prizes/{second['id']}/pay/")
    with refused("already_settled"):
        hall.paymaster.post(f"door-prizes/{second['id']}/pay/")
    with refused("no_entries"):
        hall.caller.post(hall.at("door-prizes/"), **draw)

    assert ({first["receipt"], second["receipt"]}, first["entries"]) == (players, 2)
    assert hall.snapshot["announcement"] is None
    assert (
        balance("prizes:door_prizes")
        == -balance(f"drawer:{own_drawer(hall.paymaster)['id']}")
        == 25_00
    )


def test_coming_back_for_more_gives_no_second_chance_of_a_door_prize(hall):
    edit_product(hall, "Lightning", needs_book=False)
    hall.open()
    first = hall.sell("Lightning")["number"]
    for product in ("Lightning", "6 ON Regular Book"):
        hall.sell(product, book_receipt=str(first))

    drawn = hall.caller.post(hall.at("door-prizes/"), name="Spring draw", amount_cents=25_00)

    assert (drawn["receipt"], drawn["entries"]) == (first, 1)


def test_the_payout_desk_leads_to_door_prizes_and_not_to_ontarios_withholdings(alberta):
    desk = alberta.paymaster.client.get("/payouts/").text
    assert ('href="/records/"' in desk, 'href="/withheld/"' in desk) == (True, False)


def test_the_menu_leaves_out_what_only_ontario_has(alberta):
    for address in ("/", "/pots/"):
        shown = page_text(alberta.manager, address)
        assert "Refund desk" in shown
        assert "Turbo Challenge" not in shown and "Withheld prizes" not in shown


@pytest.mark.parametrize("goods", [False, True])
def test_a_large_door_prize_is_held_on_a_slip(alberta, goods):
    alberta.open()
    alberta.sell()
    draw = {"name": "A television", "amount_cents": 500_00, "merchandise": goods}
    drawn = alberta.caller.post(alberta.at("door-prizes/"), **draw)

    number = alberta.paymaster.post(f"door-prizes/{drawn['id']}/pay/")["prize_number"]

    [slip] = alberta.paymaster.get("prizes/", status="owed")
    assert (slip["pattern"], slip["holds"]) == ("A television", ["signature"])
    with refused("prize_held"):
        alberta.paymaster.post(f"prizes/{number}/pay/", merchandise=goods)
    with refused("already_settled"):
        alberta.paymaster.post(f"door-prizes/{drawn['id']}/pay/")
    alberta.paymaster.post(f"prizes/{number}/holds/signature/", **SIGNED, card_inspected=True)
    alberta.paymaster.post(f"prizes/{number}/pay/", merchandise=goods)
    assert (balance("prizes:door_prizes"), balance("prizes_owed")) == (500_00, 0)
    assert balance("merchandise") == 500_00 * goods
    assert "Slip 1: paid" in page_text(alberta.paymaster, "/records/")


def test_free_cards_can_win_and_feed_no_pot(alberta):
    alberta.open()
    with refused("not_free"):
        alberta.manager.post(
            alberta.at("free-cards/"), items={"loonie-pot-ticket": 1}, reason="Birthday"
        )
    items = {"6-on-regular-book": 1, "players-progressive": 5}
    gift = alberta.manager.post(alberta.at("free-cards/"), items=items, reason="Birthday")

    assert (gift["total_cents"], gift["free_reason"]) == (0, "Birthday")
    assert alberta.pot("Player's Progressive")["prize_cents"] == 0
    assert won(alberta.play("Page 2", [gift])[0]) == [50_00]


def test_the_checklist_shrinks_as_clauses_are_written_and_the_guide_prints_them(alberta):
    def to_write():
        clauses = alberta.manager.get("required-clauses/")
        return {each["number"]: each["key"] for each in clauses if each["status"] == "to_write"}

    before = to_write()
    alberta.manager.put(f"policies/{before['3.1.1 p']}/", title="Cheating", text="You must leave.")

    assert before.keys() - to_write().keys() == {"3.1.1 p"}
    assert "You must leave." in page_text(alberta.manager, "/guide/").split("Cheating (3.1.1 p)")[1]
    assert "Still to write" in page_text(alberta.manager, "/policies/required/")
