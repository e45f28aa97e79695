"""The options of clause 2.1.1 e), lucky-number schemes, and a pot's approval."""

from datetime import timedelta

import pytest

from ledger.selectors import balance
from progressives.rules.plan import PotPlan
from progressives.services.pots import save_pot
from sessions.models import PriceList, SessionType, SpecialEvent
from tests.alberta.set_up import (
    APPROVED,
    FACE_ONE,
    add_product,
    change_games,
    page_text,
    won,
    words,
)
from tests.support.hall import MONDAY, refused
from tests.support.players import new_player
from tests.support.prizes import change_pot
from tests.support.products import edit_product
from verification.rulings.selectors.hindsight import closings_in_doubt


def test_a_ball_after_the_precall(hall):
    hall.set_rules(ball_after_precall=True)
    hall.open()
    hall.start("Bonanza")
    assert "One more number comes first." in words(hall)
    with refused("ball_due"):
        hall.claim(1)
    hall.call("65")

    assert hall.claim(1)["status"] == "valid"


def test_a_late_bingo_needs_a_ball_before_the_consolation(hall):
    hall.set_rules(ball_before_consolation=True)
    hall.open()
    hall.start("Player's Progressive")
    hall.call(FACE_ONE)
    hall.claim(1)
    hall.close_part()
    with refused("ball_due"):
        hall.claim(4)
    hall.call("75")

    assert hall.claim(4)["status"] == "valid"


@pytest.mark.parametrize(
    ("rule", "jackpot", "consolation", "from_the_hall"),
    [
        ("pay_each_as_it_stands", 1_00, 5_00, 0),
        ("raise_the_jackpot", 5_00, 5_00, 4_00),
        ("lower_the_consolation", 1_00, 1_00, 0),
    ],
)
def test_a_consolation_above_its_jackpot(hall, rule, jackpot, consolation, from_the_hall):
    hall.set_rules(high_consolation=rule)
    hall.open()
    hall.sell("Bonanza", 20, book_seen=True)
    hall.start("Bonanza")
    pot = hall.pot("Bonanza")
    assert (pot["prize_cents"], pot["consolation_cents"]) == (jackpot, consolation)
    hall.call("65")
    hall.claim(1)

    assert won(hall.close_part()) == [jackpot]
    assert balance("guarantees:bonanza") == from_the_hall


def shout_in_the_precall(hall, rule):
    hall.set_rules(bingo_in_precall=rule)
    hall.open()
    receipt = hall.sell("Bonanza", 2, book_seen=True)
    hall.precall(FACE_ONE)
    with refused("not_a_bingo"):
        hall.caller.post(hall.in_game("precall-bingo/"), face_number=2)
    assert hall.game["status"] == "precall"
    [claim] = hall.caller.post(hall.in_game("precall-bingo/"), face_number=1)["claims"]
    hall.caller.post(f"claims/{claim['id']}/verify/", card={"face_number": 1})
    assert hall.close_part()["shares"][0]["pot"] == "bonanza"
    return receipt


def test_a_precall_takes_no_bingo_unless_the_hall_says_so(hall):
    hall.open()
    hall.precall(FACE_ONE)
    assert not hall.snapshot["game"]["takes_bingo"]
    with refused("not_in_precall"):
        hall.caller.post(hall.in_game("precall-bingo/"), face_number=1)


def test_a_device_stops_a_precall_only_with_a_true_bingo(alberta):
    alberta.set_rules(bingo_in_precall="stop_and_give_time_to_mark")
    alberta.open()
    player = new_player(alberta)
    player.buy()
    player.buy("Bonanza")
    *others, last = [held[0] for held in player.faces("Bonanza")[0]["squares"] if held]
    alberta.precall(others)
    assert alberta.snapshot["game"]["takes_bingo"]
    with refused("not_a_bingo"):
        player.bingo()
    player.daub()
    alberta.call([last])
    with refused("not_a_bingo"):
        player.bingo(daub=False)
    assert alberta.game["status"] == "precall"

    assert [claim["status"] for claim in player.bingo()] == ["unchecked"]
    assert alberta.close_part()["shares"][0]["pot"] == "bonanza"


def test_a_bingo_in_the_precall_gives_time_to_mark_for_the_consolation(hall):
    change_pot("bonanza", after_win="carry_on")
    shout_in_the_precall(hall, "stop_and_give_time_to_mark")
    assert "You have five minutes to mark your cards." in words(hall)
    hall.wait(290)
    with refused("too_soon"):
        hall.call("75")
    hall.wait(10)

    assert len(hall.call("75")["calls"]) == 25


def test_a_bingo_in_the_precall_refunds_unmarked_cards(hall):
    receipt = shout_in_the_precall(hall, "stop_and_refund_unmarked_cards")
    handed_back = {"receipts": [str(receipt["number"])], "items": {"bonanza": 1}}

    refund = hall.cashier.post(
        "refunds/", **handed_back, reason="Unmarked", approval=hall.manager.approval
    )

    assert refund["total_cents"] == 50


def test_a_prize_is_guaranteed_only_at_a_special_event(hall):
    change_games(
        lambda game: game["parts"][0].update(special_event_cents=250_00), "share-the-wealth"
    )
    evening = SessionType.objects.get(code="evening")
    SpecialEvent.objects.create(date=MONDAY, session_type=evening, name="Gala", starts_at="19:00")
    prizes = []
    for name in ("Matinee", "Evening"):
        hall.open(name)
        prizes.append(hall.listed("Share The Wealth")["parts"][0]["prize_cents"])

    assert prizes == [0, 250_00]


def test_a_gold_ball_runs_beside_the_loonie(alberta):
    add_product("Gold Ticket", 1_00, kind="ticket", faces_per_page=0)
    gold = {"growth": "share", "product": "gold-ticket", "share_bp": 50_00, "minimum_cents": 25_00}
    plan = PotPlan(
        code="gold", name="Gold Ball", won_by="lucky_number", lucky_call="indicator", **gold
    )
    save_pot(actor=None, plan=plan)
    change_games(lambda game: game["lucky_pots"].append("gold"), "page-2")
    alberta.manager.post("pots/gold/approvals/", **APPROVED)
    alberta.open()
    items = {"6-on-regular-book": 1, "loonie-pot-ticket": 1, "gold-ticket": 1}
    both = alberta.cashier.post(alberta.at("sales/"), items=items, total_cents=11_00)
    alberta.indicator(9)
    alberta.indicator(61, "gold")
    alberta.start("Page 2")
    alberta.call("1 16 31 46 9 61")
    alberta.claim(1, [both])

    shares = {share["name"]: share["each_cents"] for share in alberta.close_part()["shares"]}
    assert shares == {"One Line": 50_00, "Loonie": 100_00, "Gold Ball": 25_00}


@pytest.mark.parametrize(
    ("tickets", "prizes"), [(1, [125_00, 25_00]), (2, [75_00, 75_00])], ids=["one", "two"]
)
def test_two_winners_on_one_receipt_both_win_and_each_ticket_serves_one(alberta, tickets, prizes):
    alberta.open()
    items = {"6-on-regular-book": 2, "loonie-pot-ticket": tickets}
    couple = alberta.cashier.post(
        alberta.at("sales/"), items=items, total_cents=16_00 + tickets * 2_00
    )
    alberta.indicator(9)
    alberta.start("Page 2")
    alberta.call("1 16 31 46 9 61")
    alberta.claim(1, [couple])
    alberta.claim(4, [couple])
    assert won(alberta.close_part()) == prizes
    assert not closings_in_doubt()


def test_each_of_the_samples_approvals_can_be_replaced_on_screen(alberta):
    def offered():
        return page_text(alberta.manager, "/pots/").count("Record the approval")

    assert offered() == len(alberta.manager.get("pots/"))
    alberta.manager.post("pots/bonanza/approvals/", **APPROVED)
    assert offered() == len(alberta.manager.get("pots/")) - 1


def test_an_approval_lapses_with_a_change_of_rules_but_not_of_name(alberta):
    change_pot("bonanza", name="Big Bonanza")
    assert alberta.manager.get("pots/bonanza/")["approval"]
    change_pot("bonanza", share_bp=12_00)
    with refused("pot_not_approved"):
        alberta.open()
    assert "Its rules have changed" in page_text(alberta.manager, "/pots/")
    with refused("bad_input"):
        alberta.manager.post("pots/bonanza/approvals/", reference="A-17", approved_on="2027-04-01")

    assert alberta.manager.post("pots/bonanza/approvals/", **APPROVED)["approval"] == APPROVED
    assert alberta.open()["status"] == "open"


def test_an_approval_covers_later_and_trade_in_prices(alberta):
    for field, kind in ("later_price_cents", "later"), ("trade_in_cents", "trade-in"):
        edit_product(alberta, "Bonanza", **{field: 25})
        with refused("pot_not_approved") as refusal:
            alberta.open()
        assert f"{kind} price of $0.25 for Bonanza" in refusal.message
        alberta.manager.post("pots/bonanza/approvals/", **APPROVED)
    alberta.open()


def test_an_approval_covers_the_price_of_the_cards_and_the_consolation(alberta):
    def wanted():
        return {pot["code"]: pot["approval_wanted"] for pot in alberta.manager.get("pots/")}

    tuesday = MONDAY + timedelta(days=1)
    dearer = PriceList.objects.get(session_type__code="evening")
    dearer.id, dearer.starts_on = None, tuesday
    dearer.prices_cents |= {"bonanza": 1_00, "lightning": 9_00}
    dearer.save()
    gap = "Its approval does not cover Evening's price of $1.00 for Bonanza."
    assert {code: why for code, why in wanted().items() if why} == {"bonanza": gap}
    assert "price of $1.00 for Bonanza" in page_text(alberta.manager, "/tonight/dashboard/")
    alberta.open("Evening", MONDAY)
    with refused("pot_not_approved") as refusal:
        alberta.open("Evening", tuesday)
    assert gap in refusal.message
    alberta.manager.post("pots/bonanza/approvals/", **APPROVED)
    alberta.open("Evening", tuesday)

    change_games(lambda game: game["parts"][1]["prize"].update(amount_cents=1), "super-jackpot")
    assert [code for code, why in wanted().items() if why] == ["super-jackpot"]
