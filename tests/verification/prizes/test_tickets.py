import pytest

from tests.support.hall import refused
from tests.support.prizes import amounts, change_pot

ON_THE_LOONIE_NUMBER = "1 16 31 46 9 61"


def open_with(hall, loonie_cents):
    hall.manager.post("pots/loonie/opening/", balance_cents=loonie_cents)
    hall.open()
    hall.indicator(9)
    return [hall.sell("Loonie Pot Ticket", book_receipt=hall.sell()["code"]) for _ in "12"]


@pytest.fixture
def tickets(hall):
    """Two of them make the pot $300.00."""
    bought = open_with(hall, 297_40)
    hall.start("Page 2")
    hall.call(ON_THE_LOONIE_NUMBER)
    return bought


def present(hall, claim, ticket):
    address = f"claims/{claim['id']}/late-ticket/"
    return hall.caller.post(address, receipts=[ticket["code"]], ticket_signed=True)


def pot_balance(hall):
    return hall.manager.get("pots/loonie/")["balance_cents"]


def test_the_verifier_says_what_a_claim_still_needs(hall, tickets):
    claim = hall.claim(1)
    assert [pot["outcome"] for pot in claim["pots"]] == ["needs_ticket"]
    proof = {"receipts": [tickets[0]["code"]], "ticket_signed": True}
    assert hall.caller.patch(f"claims/{claim['id']}/", proof=proof)["pots"][0]["outcome"] == "wins"
    with refused("ticket_in_use"):
        hall.claim(4, tickets[:1])


def test_one_ticket_does_not_serve_two_players_who_were_marked_as_one(hall, tickets):
    first = hall.claim(1, tickets[:1])
    address = f"claims/{hall.claim(4, tickets[:1], same_player_as=first['id'])['id']}/"
    with refused("ticket_in_use"):
        hall.caller.patch(address, same_player_as=None)
    proof = {"receipts": [tickets[1]["code"]], "ticket_signed": True}
    hall.caller.patch(address, same_player_as=None, proof=proof)
    assert amounts(hall.close_part()) == [175_00, 175_00]


def test_a_ticket_missed_at_the_close_wins_later_in_the_session(hall, tickets):
    claim = hall.claim(1)
    assert amounts(hall.close_part()) == [50_00]
    hall.play("Page 2")
    with refused("ticket_misses") as refusal:
        present(hall, claim, hall.sell())
    assert refusal.message == "That receipt has no Loonie ticket, or its ticket was refunded."
    assert amounts(present(hall, claim, tickets[0])) == [350_00]
    with refused("ticket_misses"):
        present(hall, claim, tickets[0])


def test_a_late_ticket_shares_an_unpaid_pot(hall, tickets):
    hall.claim(1, tickets[:1])
    late = hall.claim(4)
    hall.close_part()
    assert amounts(present(hall, late, tickets[1])) == [175_00, 175_00]


@pytest.mark.parametrize(("face", "share", "offered"), [(4, 175_00, 175_00), (2, 25_00, 0)])
def test_a_dispute_offers_only_what_the_face_would_have_won(hall, tickets, face, share, offered):
    hall.claim(1, tickets[:1])
    address = f"closings/{hall.close_part()['id']}/disputes/"
    dispute = hall.manager.post(address, account="Not heard.", face_number=face)
    assert dispute["fair_share_cents"] == share
    assert f'data-set-award_cents="{offered}"' in hall.manager.client.get("/put-right/").text


@pytest.mark.parametrize("face", [4, None])
def test_an_award_in_a_dispute_takes_no_late_ticket(hall, tickets, face):
    hall.claim(1, tickets[:1])
    address = f"closings/{hall.close_part()['id']}/disputes/"
    dispute = hall.manager.post(address, account="Not heard.", face_number=face)
    hall.manager.post(f"disputes/{dispute['id']}/rule/", award_cents=175_00, ruling="She shouted.")
    assert hall.caller.get(hall.at("late-tickets/")) == []
    (closing,) = hall.caller.get(hall.in_game("closings/"))
    with refused("ticket_misses"):
        present(hall, closing["claims"][-1], tickets[1])
    assert amounts(closing) == [350_00, 175_00]


def test_nothing_paid_is_taken_back_for_a_late_ticket(hall, tickets):
    hall.claim(1, tickets[:1])
    late = hall.claim(4)
    hall.paymaster.post(
        f"prizes/{hall.close_part()['winnings'][0]['slips'][0]}/pay/", method="cash"
    )
    assert amounts(present(hall, late, tickets[1])) == [325_00, 175_00]
    errors = [each for each in hall.auditor.get("ledger/balances/") if each["account"] == "errors"]
    assert errors[0]["balance_cents"] == 150_00


def test_a_late_ticket_is_too_late_once_the_pot_has_gone(hall, tickets):
    slow = hall.claim(1)
    hall.close_part()
    hall.play("Page 2")
    hall.start("Page 4")
    hall.call(ON_THE_LOONIE_NUMBER)
    hall.claim(1, tickets[1:])
    hall.close_part()
    with refused("ticket_misses") as refusal:
        present(hall, slow, tickets[0])
    assert refusal.message == "The Loonie has gone since."


@pytest.mark.parametrize(("shared", "left"), [(True, 0), (False, 300_00)])
def test_a_disallowed_share_goes_to_the_others_or_back_to_the_pot(hall, tickets, shared, left):
    hall.claim(1, tickets[:1], signed=False)
    hall.claim(4, tickets[1:] if shared else [])
    slip = hall.close_part()["winnings"][0]["slips"][0]
    hall.manager.post(f"prizes/{slip}/holds/manager/", allow=False, reason="It was passed round.")
    (closing,) = hall.caller.get(hall.in_game("closings/"))
    assert (amounts(closing), pot_balance(hall)) == ([25_00, 325_00 - left], left)


@pytest.mark.parametrize(("wins_again", "second"), [(False, 50_00), (True, 150_00)])
def test_a_second_win_in_a_session_is_the_halls_choice(hall, wins_again, second):
    change_pot("loonie", wins_again=wins_again)
    bought = open_with(hall, 297_40)
    for game, expected in (("Page 2", 350_00), ("Page 4", second)):
        hall.start(game)
        hall.call(ON_THE_LOONIE_NUMBER)
        hall.claim(1, bought[:1])
        assert amounts(hall.close_part()) == [expected]
        hall.play(game)


def must_go(hall, receipts=None):
    bought = open_with(hall, 5_000_00)
    hall.start("Page 5")
    hall.win_part()
    hall.complete(1, 40)
    claim = hall.claim(1, bought[: receipts or 0])
    return bought, claim, hall.close_part()


def test_a_hall_can_start_the_next_pot_with_a_must_gos_excess(hall):
    change_pot("loonie", must_go_pays="cap")
    *_, closing = must_go(hall, receipts=1)
    assert (amounts(closing), pot_balance(hall)) == ([5_100_00], 2_60)


def test_a_hall_can_carry_a_must_go_over(hall):
    change_pot("loonie", must_go_without_ticket="carry_over")
    must_go(hall)
    assert (hall.game["status"], pot_balance(hall)) == ("finished", 5_002_60)


def test_a_late_ticket_ends_the_play_on_for_a_must_go(hall):
    bought, claim, _ = must_go(hall)
    assert hall.claim(4)["reason"].startswith("Only a ticket holder")
    assert amounts(present(hall, claim, bought[0])) == [5_102_60]
    assert hall.game["status"] == "finished"


def test_a_must_go_is_not_won_late_by_a_face_that_a_correction_left_short(hall):
    bought, claim, _ = must_go(hall)
    hall.correct(hall.game["calls"][-1], action="remove")
    with refused("ticket_misses"):
        present(hall, claim, bought[0])


def test_a_hall_can_pay_the_consolation_to_the_jackpots_winners(hall):
    change_pot("players-progressive", after_win="pay_both")
    hall.open()
    hall.sell("Player's Progressive", 150, book_seen=True)
    hall.start("Player's Progressive")
    hall.complete(1, 24)
    hall.claim(1)
    assert (amounts(hall.close_part()), hall.game["status"]) == ([200_00], "finished")
