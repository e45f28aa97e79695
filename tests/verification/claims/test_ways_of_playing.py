"""A hall's own ways of playing, at the verifier, on devices and in disputes."""

from tests.support.faces import FACES
from tests.support.hall import refused
from tests.support.own_games import add_game, add_level, edit_game
from tests.support.players import new_player

LINE = {"pattern": "One Line", "prize": {"amount_cents": 60_00}}
CORNERS = {**LINE, "pattern": "Four Corners"}
WITNESSES = {"neutral_player": "Pat", "checker": "Lee"}


def numbers_of(face):
    return [min(held, default=0) for held in FACES[face]]


def read_back(face):
    return {**WITNESSES, "numbers": numbers_of(face)}


def drop_the_perm(game):
    game["papers"][0]["perm"] = None


def test_a_game_that_cannot_be_played_is_refused_with_the_reason(hall):
    add_game(hall, "Extra", 1_00, [CORNERS])
    for marks, reason in (
        ({"letters": "BIN"}, "cannot be made under B, I and N"),
        ({"letters": "BO", "precall_balls": 30}, "only 30 calls"),
        ({"free_numbers": "first_ball_parity", "wild_ball": 1}, "free already"),
        ({"letters": "X"}, "B, I, N, G and O"),
    ):
        with refused() as refusal:
            edit_game(hall, "Extra", lambda game, marks=marks: game.update(marks))
        assert reason in f"{refusal.message} {refusal.details}"


def test_the_computer_draws_no_dead_ball_and_runs_out_early(hall):
    add_game(hall, "Extra", 1_00, [LINE], letters="B", free_numbers="odd")
    hall.set_rules(software_draw=True)
    hall.open()
    hall.start("Extra")
    assert "Odd numbers are free." in hall.caller.get("console/")["cue"]["say"]
    assert sorted(hall.call([None] * 7)["drawn"]) == list(range(2, 15, 2))
    assert hall.caller.get("console/")["cue"]["step"] == "exhausted"
    with refused("no_balls_left"):
        hall.call([None])


def test_a_device_claims_its_faces_as_one_and_sits_out_the_second_bingo(hall):
    part = {**CORNERS, "faces": 2, "second_bingo_cents": 20_00}
    add_game(hall, "Extra", 1_00, [part], letters="BO", free_numbers="even")
    edit_game(hall, "Extra", drop_the_perm)
    hall.open()
    player = new_player(hall)
    player.buy("Extra", 3)
    hall.start("Extra")
    hall.call(hall.game["to_come"])
    held = len(player.faces("Extra"))
    assert [claim["status"] for claim in player.bingo()] == ["valid"] * (held // 2)
    [share] = hall.close_part()["shares"]
    assert (share["winners"], share["each_cents"]) == (1, 60_00)
    [game] = player.get("play/")["games"]
    assert len(game["spent"]) == held // 2 * 2
    assert hall.snapshot["game"]["parts"][0]["prize_cents"] == 20_00
    assert player.bingo()[-1]["status"] == "invalid"
    # Paper with no perm may bear the number of a face that a device was dealt.
    number = game["faces"][0]["number"]
    with refused("call_back_needed"):
        hall.claim(number)
    more = [{"face_number": number, "numbers": numbers_of(2)}]
    claim = hall.claim(number, call_back=read_back(1), more_faces=more)
    assert (claim["status"], claim["electronic"]) == ("valid", False)
    assert hall.close_part()["shares"][0]["each_cents"] == 20_00
    steps = hall.manager.get(hall.in_game("replay/"))["steps"]
    assert len(steps[-1]["faces"]) == 2
    assert 2 in steps[-1]["free"]


def test_paper_with_no_perm_is_read_back_even_in_a_dispute(hall):
    add_game(hall, "Extra", 1_00, [LINE])
    listed = add_level(hall, "Extra", "Extra Blue", 1_00, 100_00)
    edit_game(hall, "Extra", drop_the_perm)
    hall.open()
    hall.start("Extra")
    hall.call("1-15")
    with refused("which_paper"):
        hall.claim(1)
    with refused("call_back_needed"):
        hall.claim(1, product="extra")
    assert hall.claim(1, product=listed)["status"] == "valid"
    assert hall.claim(1, product="extra", call_back=read_back(2))["status"] == "valid"
    with refused("card_repeated"):
        hall.claim(9, product="extra", call_back=read_back(2))
    disputes = f"closings/{hall.close_part()['id']}/disputes/"
    card = {"account": "She shouted.", "face_number": 1, "product": "extra"}
    with refused("call_back_needed"):
        hall.manager.post(disputes, **card)
    dispute = hall.manager.post(disputes, **card, call_back=read_back(3))
    assert (dispute["completed_on"], dispute["fair_share_cents"]) == (15, 20_00)
    hall.correct(15, 16)
    assert hall.manager.get("disputes/")[0]["completed_on"] is None


def test_a_bad_card_among_several_faces_leaves_the_others_good(hall):
    add_game(hall, "Extra", 1_00, [CORNERS, {**LINE, "faces": 2}])
    hall.open()
    hall.start("Extra")
    hall.call("1 5 61 65")
    hall.claim(1)
    hall.close_part()
    hall.call("2-4 6-10")
    with refused("card_repeated"):
        hall.claim(1, more_faces=[{"face_number": 1}])
    with refused("too_many_faces"):
        hall.claim(1, more_faces=[{"face_number": 2}, {"face_number": 4}])
    assert hall.claim(1, more_faces=[{"face_number": 3}])["reason"].startswith("Face 3 still needs")
    hall.claim(1, more_faces=[{"face_number": 2}])
    closing = hall.close_part()
    hall.find_bad(2)
    closes = hall.manager.get(hall.in_game("ruling/"))["closes"]
    assert [each["closing_id"] for each in closes] == [closing["id"]]


def test_alberta_needs_no_reason_or_official_merely_for_paper_with_no_perm(alberta):
    hall = alberta
    add_game(hall, "Extra", 1_00, [LINE])
    edit_game(hall, "Extra", drop_the_perm)
    hall.open()
    receipt = hall.sell("Extra")
    hall.start("Extra")
    hall.call("1-5")
    hall.claim(1, [receipt], call_back=read_back(1))
    assert hall.close_part()["shares"][0]["each_cents"] == 60_00
