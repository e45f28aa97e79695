"""The console's words and the snapshot follow the hall's state."""

import pytest

from tests.support.players import call_until_it_wins, new_player


def words(hall):
    return " ".join(hall.caller.get("console/")["cue"]["say"])


def seal(hall):
    hall.ask(2)
    hall.wait(4)
    hall.caller.post(hall.in_game("close-part/"))


def verify(hall, claim):
    hall.caller.post(f"claims/{claim['id']}/verify/")


@pytest.fixture
def receipts(alberta):
    alberta.open()
    bought = [[alberta.sell()], [alberta.sell()]]
    alberta.start("Mini 1")
    alberta.call("1 16 31 46 61")
    return bought


def test_a_bingo_after_a_false_one_is_not_given_its_verdict(alberta, receipts):
    false = alberta.claim(2, receipts[0])
    seal(alberta)
    verify(alberta, false)
    assert words(alberta).startswith("That is not a bingo")
    assert alberta.snapshot["face"]["valid"] is False
    alberta.wait(5)

    good = alberta.claim(1, receipts[1])
    assert words(alberta).startswith("Bingo has been called.")
    assert alberta.snapshot["face"] is None
    seal(alberta)
    assert words(alberta).startswith("We will now check one bingo.")
    verify(alberta, good)
    assert words(alberta) == "That is a good bingo."


def test_a_good_bingo_is_called_good_although_a_false_one_reopens_the_part(alberta, receipts):
    false, good = alberta.claim(2, receipts[0]), alberta.claim(1, receipts[1])
    seal(alberta)
    verify(alberta, false)
    assert words(alberta).startswith("That one is not a bingo.")
    alberta.wait(3)
    verify(alberta, good)
    assert words(alberta).startswith("That is a good bingo. One bingo did not stand")


def test_a_withdrawn_shout_is_not_called_a_false_bingo(alberta, receipts):
    shout = alberta.caller.post(alberta.in_game("claims/"))
    seal(alberta)
    alberta.caller.post(f"claims/{shout['id']}/withdraw/")
    assert words(alberta).startswith("That bingo is withdrawn, so the game is open again.")


def test_in_alberta_a_bingo_before_the_last_daub_is_told_at_once_and_then_stands(alberta):
    alberta.open()
    player = new_player(alberta)
    player.buy()
    alberta.start("Page 2")
    call_until_it_wins(alberta, player.faces("Page 2")[0])
    assert player.bingo(daub=False)[0]["reason"].endswith("Press Daub.")
    player.daub()
    assert player.get("play/")["claims"][0]["reason"] == ""
    assert alberta.close_part()["shares"][0]["winners"] == 1


def start_a_wild_game(hall):
    hall.open()
    games = hall.caller.get(hall.at("games/"))
    game = next(each for each in games if each["wild_ball"] and each["lucky_pots"])
    return game["name"], [1, 4, 5, 6][: game["wild_ball"] - 1]


def test_a_corrected_wild_ball_names_every_change_and_the_new_lucky_number(hall):
    name, before = start_a_wild_game(hall)
    hall.indicator(22)
    hall.start(name)
    hall.call([*before, 22, 9])
    hall.correct(22, 23)
    correction = hall.snapshot["correction"]
    assert correction["undaub"] == [2, 12, 22, 32, 42, 52, 62, 72]
    assert correction["daub"] == [3, 13, 23, 33, 43, 53, 63, 73]
    assert correction["advice"].endswith("73. There is no Loonie number yet.")

    hall.correct(23, 32)
    assert (
        "Undaub 3, 13, 23, 33, 43, 53, 63, 73. Daub 2, 12, 22, 32, 42, 52, 62, 72. "
        "The Loonie number is now N-42."
    ) in words(hall)
    hall.call([3])
    assert 3 not in hall.snapshot["correction"]["undaub"]


@pytest.mark.parametrize(
    ("correction", "advice"),
    [
        ((20, 21, "replace"), "Undaub 20. Daub 21. The Loonie number is now I-21."),
        ((20, None, "remove"), "Undaub 20. The Loonie number is now I-30."),
        ((21, 20, "insert"), "Daub 21. The Loonie number is now I-21."),
        ((30, 29, "replace"), "Undaub 30. Daub 29."),
    ],
)
def test_every_kind_of_correction_says_what_to_do(hall, correction, advice):
    hall.open()
    hall.indicator(9)
    hall.start("Page 2")
    hall.call("9 20 30")
    hall.correct(*correction)
    assert hall.snapshot["correction"]["advice"] == advice


def estimates(hall):
    return {pot["code"] for pot in hall.snapshot["pots"] if pot["estimate"]}


def test_only_a_pot_that_can_change_is_an_estimate(hall):
    hall.open()
    assert hall.pot("Super Jackpot")["prize_cents"] == 2000_00
    assert estimates(hall) == {"loonie", "bonanza", "players-progressive"}
    hall.start("Bonanza")
    assert estimates(hall) == {"loonie", "players-progressive"}


def test_a_stepped_pot_is_an_estimate_while_an_earlier_session_has_yet_to_play_for_it(hall):
    late = hall.open("Late Night")
    hall.open("Evening")
    pots = hall.caller.get("console/", session_id=late["id"])["pots"]
    shown = {pot["name"]: pot["estimate"] for pot in pots}
    assert (shown["Letter X"], shown["Super Jackpot"]) == (True, False)
