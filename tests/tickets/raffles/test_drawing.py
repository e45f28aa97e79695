"""Draws, the deck and the pot, and putting each of them right."""

from datetime import timedelta

import pytest

from floor.live.selectors.snapshot import build_snapshot
from games.models import Game
from ledger.selectors import balance
from tests.support.hall import MONDAY, refused
from tests.support.raffles import ACE, FIFTY, at, draw, sell, state, witnessed
from verification.prizes.models.prizes import Prize


@pytest.fixture
def ace(hall):
    hall.manager.post("raffles/", **ACE, cards_gone=["2c"])
    hall.manager.post("pots/ace/opening/", balance_cents=2_000_00)
    hall.open()
    sell(hall, "ace", 10)
    yield hall
    hall.assert_books_are_sound()


def slips(hall):
    return [hall.paymaster.get(f"prizes/{number}/") for number in state(hall, "ace")["slips"]]


def test_a_draw_needs_closed_sales_a_witness_and_a_sold_number(ace):
    with refused("sales_open"):
        witnessed(ace, "ace", "draws", ticket=1)
    with refused("ticket_not_sold"):
        draw(ace, "ace", 31)
    with refused("approval_needed"):
        ace.caller.post(at(ace, "ace", "draws"), ticket=30)
    draw(ace, "ace", 30)
    with refused("bad_input"):
        draw(ace, "ace", 29)
    with refused("wrong_stage"):
        ace.caller.post(at(ace, "ace", "reopen"))
    draw(ace, "ace", 3, mistyped=True)
    drawn = draw(ace, "ace", 30, reason="Unclaimed.")["draws"]
    assert [each["outcome"] for each in drawn] == ["mistyped", "redrawn", "stands"]
    with refused("card_gone"):
        witnessed(ace, "ace", "award", card="2C")


def test_the_caller_does_not_send_the_room_home_before_the_draw(ace):
    def words():
        return ace.caller.get("console/")["cue"]["say"][-1]

    Game.objects.update(status=Game.Status.ABANDONED)
    assert words().endswith(f"please stay for {ACE['name']}.")
    draw(ace, "ace", 7)
    witnessed(ace, "ace", "award", card="AH")
    assert words().endswith("get home safely.")


def test_a_draw_after_the_end_of_play_is_on_the_monitors_until_the_close(ace):
    ace.manager.post(ace.at("end/"), reason="Time.")
    draw(ace, "ace", 7)
    assert [each.terms for each in build_snapshot().other_draws] == ["Who has ticket 7?"]
    witnessed(ace, "ace", "award", card="AS")
    draw(ace, "ace", 17, mistyped=True)
    words = Prize.objects.order_by("number").values_list("side_prize", flat=True)
    assert list(words) == ["Raffle prize, ticket 17", "The pot, ticket 17"]
    ace.close()
    assert build_snapshot().other_draws == []


def test_a_wrong_card_is_put_right_either_way_after_the_weekly_prize_is_paid(ace):
    draw(ace, "ace", 7)
    [weekly] = witnessed(ace, "ace", "award", card="AH")["slips"]
    ace.paymaster.post(f"prizes/{weekly}/pay/")
    witnessed(ace, "ace", "card", card="AS", reason="Wrong suit.")
    assert [(s["amount_cents"], s["holds"]) for s in slips(ace)] == [
        (10_00, []),
        (2_015_00, ["fro"]),
    ]
    witnessed(ace, "ace", "card", card="AC", reason="Wrong again.")
    assert (len(slips(ace)), balance("pot:ace"), balance("prizes_owed")) == (1, 2_015_00, 0)
    assert (balance("raffle_pot_funding:ace"), balance("pot_funding:ace")) == (15_00, 0)
    with refused("already_paid"):
        witnessed(ace, "ace", "take-back", reason="Too late.")
    sheet = ace.manager.get("pots/ace/control-sheet/")
    assert (sheet["agrees"], sheet["totals"]["closing_cents"]) == (True, 2_015_00)


def test_a_prize_is_taken_back_until_a_later_card_is_picked(ace):
    draw(ace, "ace", 7)
    witnessed(ace, "ace", "award", card="AS")
    back = witnessed(ace, "ace", "take-back", reason="A forged ticket.")
    assert (back["pot_cents"], balance("pot:ace"), balance("prizes_owed")) == (
        2_015_00,
        2_000_00,
        0,
    )
    witnessed(ace, "ace", "award", card="KD")
    ace.close()
    first = at(ace, "ace", "card")
    ace.open(day=MONDAY + timedelta(days=1))
    draw(ace, "ace", sell(ace, "ace")["number"])
    witnessed(ace, "ace", "award", card="3C")
    right = {"reason": "Misread.", "approval": ace.chairperson.approval}
    with refused("pot_moved_on"):
        ace.manager.post(first, card="AS", **right)
    assert "KD" in ace.manager.post(first, card="KH", **right)["cards_left"]


def test_a_session_keeps_the_terms_of_its_first_sale(ace):
    ace.manager.put("raffles/ace/", **ACE | {"prize_bp": 40_00})
    asked = ace.manager.questions[-1]
    assert "20% to the winner and 30% to its pot → 1 for $2 and 3 for $5, with 40%" in asked
    assert state(ace, "ace")["prize_cents"] == 10_00
    for change in (
        lambda: ace.manager.put("raffles/ace/", **FIFTY),
        lambda: ace.manager.delete("raffles/ace/"),
    ):
        with refused("in_use"):
            change()


@pytest.mark.parametrize(
    "wrong",
    [
        {"prize_bp": 80_00},
        {"pot_bp": 0},
        {"pot": "loonie"},
        {"cards_gone": ["AS"]},
        {"bundles": [{"tickets": 3, "price_cents": 4_99}]},
    ],
)
def test_bad_terms_are_refused(hall, wrong):
    with refused("bad_input"):
        hall.manager.post("raffles/", **ACE | wrong)
