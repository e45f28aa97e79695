import pytest
from django.utils.text import slugify

from games.models import CallEntry
from tests.support.hall import refused


def won(hall, *faces, game="Page 2"):
    book = hall.sell()
    hall.start(game)
    hall.call("1 16 31 46 61")
    for face in faces:
        hall.claim(face, [book])
    return hall.close_part()


def reconstruct(hall, closing, who=None, **how):
    address = f"closings/{closing['id']}/reconstruct/"
    return (who or hall.manager).post(address, reason="A mistake.", **how)


def balance(hall, account):
    balances = hall.auditor.get("ledger/balances/")
    return sum(each["balance_cents"] for each in balances if each["account"] == account)


def slips(hall):
    prizes = sorted(hall.paymaster.get("prizes/"), key=lambda prize: prize["number"])
    return [(prize["amount_cents"], prize["status"]) for prize in prizes]


def test_a_part_with_any_valid_winner_stands(hall):
    hall.open()
    closing = won(hall, 1, 4)
    with refused("part_stands"):
        reconstruct(hall, closing, bad_claim_ids=[closing["claims"][0]["id"]])
    with refused("part_stands"):
        reconstruct(hall, closing, correction={"action": "insert", "ball": 9, "other": 1})
    assert hall.game["calls"] == [1, 16, 31, 46, 61]


def test_a_bad_card_is_undone_after_later_games_with_a_managers_pin(hall):
    hall.open()
    closing = won(hall, 1, 4, 5, game="Mini 1")
    hall.play("Mini 2")
    bad = {"bad_claim_ids": [claim["id"] for claim in closing["claims"]]}
    with refused("approval_needed"):
        reconstruct(hall, closing, hall.caller, **bad)
    game = reconstruct(hall, closing, hall.caller, approval=hall.manager.approval, **bad)
    assert (game["name"], game["step"]) == ("Mini 1", "ask")
    assert slips(hall) == [(13_35, "cancelled")] * 3 + [(40_00, "owed")]
    assert (balance(hall, "prizes_owed"), balance(hall, "share_rounding")) == (40_00, 0)


def test_a_part_reopened_during_another_game_is_played_next(hall):
    hall.open()
    hall.sell("Lightning", book_seen=True)
    [closing] = hall.play("Lightning")
    hall.start("Mini 1")
    hall.call("1 2")
    bad = [claim["id"] for claim in closing["claims"]]
    assert reconstruct(hall, closing, bad_claim_ids=bad)["status"] == "reopened"
    assert slips(hall) == [(100_00, "cancelled")]
    live = hall.snapshot
    assert (live["game"]["name"], live["game"]["calls"]) == ("Mini 1", [1, 2])
    assert live["announcement"] == "Lightning, Full Card is open again. Keep your red paper."
    with refused("off_sale"):
        hall.sell("Lightning", book_seen=True)

    hall.play("Mini 1")
    console = hall.caller.get("console/")
    assert console["cue"]["say"][-1] == "Next we go back to Lightning, on the red paper."
    assert len(console["next_calls"]) == closing["on_call"]
    assert hall.start("Lightning")["calls"] == console["next_calls"]
    assert hall.caller.get("console/")["cue"]["title"] == "Full Card is open again"
    hall.play("Lightning")
    assert slips(hall) == [(100_00, "cancelled"), (40_00, "owed"), (100_00, "owed")]


def test_a_hall_that_paused_to_sort_it_out_can_reopen_the_part(hall):
    hall.open()
    closing = won(hall, 1, game="Mini 1")
    hall.manager.post("pause/", reason="We are checking a card")
    game = reconstruct(hall, closing, bad_claim_ids=[closing["claims"][0]["id"]])
    assert (game["status"], bool(hall.snapshot["paused"])) == ("playing", True)


def test_a_correction_that_leaves_no_true_winner_holds_the_prize(hall):
    hall.open()
    won(hall, 1)
    hall.correct(9, 1, "insert")
    assert hall.paymaster.get("prizes/1/")["holds"] == []
    hall.correct(61, 62)
    hall.correct(62, 63)
    with refused("prize_held"):
        hall.paymaster.post("prizes/1/pay/")


def test_the_loonies_share_stays_in_only_while_a_part_of_its_games_is_closed(hall):
    hall.open()
    hall.sell("Loonie Pot Ticket", 100, book_seen=True)
    first = won(hall, 1)
    second = hall.win_part()
    reconstruct(hall, first, bad_claim_ids=[first["claims"][0]["id"]])
    assert balance(hall, "pot:loonie") == 130_00
    reconstruct(hall, second, bad_claim_ids=[second["claims"][0]["id"]])
    assert balance(hall, "pot:loonie") == 0


def test_an_abandoned_game_is_not_reopened_for_a_pot_that_has_been_handed_on(hall):
    hall.open()
    hall.start("Super Jackpot")
    lines = hall.win_part()
    hall.manager.post(hall.in_game("abandon/"), reason="The blower jammed.")
    hall.open("Late Night")
    hall.start("Super Jackpot")
    with refused("too_late_to_reconstruct"):
        reconstruct(hall, lines, bad_claim_ids=[lines["claims"][0]["id"]])


def test_after_the_session_it_is_a_dispute(hall):
    hall.open()
    closing = won(hall, 1)
    hall.close()
    with refused("too_late_to_reconstruct"):
        reconstruct(hall, closing, bad_claim_ids=[closing["claims"][0]["id"]])
    address = f"closings/{closing['id']}/disputes/"
    with refused("card_repeated"):
        hall.manager.post(address, account="Not heard.", face_number=1)
    dispute = hall.manager.post(address, account="Not heard.", face_number=4)
    assert (dispute["completed_on"], dispute["fair_share_cents"]) == (5, 25_00)
    ruling = f"disputes/{dispute['id']}/rule/"
    with refused("bad_input"):
        hall.manager.post(ruling, award_cents=900_00, ruling="Too kind.")
    hall.manager.post(ruling, award_cents=25_00, ruling="Three neighbours heard it.")
    with refused("already_ruled"):
        hall.manager.post(ruling, award_cents=25_00, ruling="Again.")
    assert (slips(hall), balance(hall, "errors")) == ([(50_00, "owed"), (25_00, "owed")], 25_00)


def test_in_alberta_the_chairperson_rules(alberta):
    alberta.open()
    closing = won(alberta, 1)
    dispute = alberta.manager.post(f"closings/{closing['id']}/disputes/", account="Not heard.")
    ruling = {"award_cents": 0, "ruling": "Nobody heard it."}
    with refused("approval_needed"):
        alberta.manager.post(f"disputes/{dispute['id']}/rule/", **ruling)
    ruled = alberta.chairperson.post(f"disputes/{dispute['id']}/rule/", **ruling)
    assert (ruled["ruled_by"], ruled["slips"]) == ("Chairperson", [])


def test_changed_paper_is_verified_on_its_own_perm(hall):
    hall.open()
    hall.start("Page 2")
    hall.call("6 16 31 46 61")
    change = {"perm": "Sample Dual Dab", "product": "9-on-regular-book", "reason": "Wrong box."}
    hall.manager.put(hall.in_game("paper/"), **change)
    with refused("which_paper"):
        hall.claim(101)
    assert hall.claim(101, product="9-on-regular-book")["status"] == "valid"


def test_balls_from_a_sheet_pass_the_count_and_are_marked_late(hall):
    hall.open()
    hall.start("Page 3")
    hall.call("6 7")
    address = hall.in_game("late-balls/")
    with refused("ball_repeated"):
        hall.caller.post(address, call_number=3, balls=[8, 9, 7])
    assert len(hall.caller.post(address, call_number=3, balls=list(range(8, 18)))["calls"]) == 12
    assert list(CallEntry.objects.values_list("late", flat=True)) == [False] * 2 + [True] * 10


def outcome(hall, product, game, opening, on_call, in_time, late):
    """What winners and the pot end up with, when some of the sales are reported after the win."""
    pot = slugify("Loonie" if "Loonie" in product else product)
    hall.manager.post(f"pots/{pot}/opening/", balance_cents=opening)
    hall.open()
    receipt = hall.sell(product, in_time, book_seen=True)
    hall.indicator(9)
    hall.start(game)
    if on_call:
        hall.complete(1, on_call)
    else:
        hall.call("1 16 31 46 9 61")
    hall.claim(1, [receipt])
    hall.close_part()
    hall.runner.post(hall.at("floor-sales/"), items={slugify(product): late})
    figures = hall.manager.get(f"pots/{pot}/")
    return slips(hall)[0][0], figures["balance_cents"], figures["seed_cents"]


PLAYERS = "Player's Progressive"


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (("Loonie Pot Ticket", "Page 2", 0, None, 10, 10), (150_00, 0, 0)),
        (("Loonie Pot Ticket", "Page 2", 0, None, 50, 50), (180_00, 0, 0)),
        (("Bonanza", "Bonanza", 100_00, 50, 100, 100), (110_00, 50_00, 0)),
        (("Bonanza", "Bonanza", 100_00, 51, 100, 100), (50_00, 110_00, 0)),
        ((PLAYERS, PLAYERS, 4_900_00, 24, 75, 225), (5_000_00, 99_98, 0)),
        ((PLAYERS, PLAYERS, 4_900_00, 51, 75, 225), (200_00, 5_000_00, 99_98)),
    ],
)
def test_late_sales_end_as_if_they_had_been_in_time(hall, play, expected):
    assert outcome(hall, *play) == expected
