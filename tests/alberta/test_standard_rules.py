"""Section 1: what every Alberta hall must do."""

from tests.alberta.set_up import TOP_ROW, page_text, words
from tests.support.hall import MONDAY, refused


def test_no_ball_is_drawn_before_the_equipment_check(alberta):
    alberta.session = alberta.manager.post(
        "sessions/", session_type="evening", business_date=str(MONDAY)
    )
    with refused("equipment_unchecked"):
        alberta.indicator(9)
    with refused("equipment_unchecked"):
        alberta.start("Mini 1")


def test_the_pause_and_the_three_seconds_cannot_be_skipped(alberta):
    alberta.open()
    receipt = alberta.sell()
    alberta.start("Page 2")
    alberta.call(TOP_ROW)
    first, second = (alberta.claim(face, [receipt])["id"] for face in (1, 4))
    alberta.ask(2)
    alberta.wait(3.9)
    with refused("too_soon"):
        alberta.caller.post(alberta.in_game("close-part/"))
    with refused("not_closed"):
        alberta.caller.post(f"claims/{first}/verify/")
    alberta.wait(0.1)
    alberta.caller.post(alberta.in_game("close-part/"))
    for claim, step in (
        (first, f"claims/{second}/verify/"),
        (second, alberta.in_game("close-part/")),
    ):
        alberta.caller.post(f"claims/{claim}/verify/")
        alberta.wait(2.9)
        with refused("too_soon"):
            alberta.caller.post(step)
        assert alberta.snapshot["face"]["claim_id"] == claim
        alberta.wait(0.1)
    assert alberta.caller.post(alberta.in_game("close-part/"))["closing"]


def count_tray(hall, balls):
    return hall.caller.post(hall.in_game("tray-counts/"), in_tray=balls, witness="A neighbour")


def test_a_short_tray_wins_a_pot_that_the_board_had_missed(alberta):
    alberta.open()
    receipt = alberta.sell()
    alberta.start("Page 3")
    alberta.call("1 17 70 49 65 61 47 19 5")  # The X, and a 70 that was never drawn.
    alberta.claim(1, [receipt])

    assert count_tray(alberta, 8) == {"in_tray": 8, "on_board": 9}
    assert "The tray holds 8 balls, and the board shows 9" in words(alberta)
    with refused("tray_differs"):
        alberta.close_part()
    alberta.correct(70, action="remove")

    assert [share["pot"] for share in alberta.close_part()["shares"]] == ["letter-x", None]
    assert alberta.pot("Letter X")["status"] == "won"


def test_a_long_tray_loses_a_pot_that_the_board_had_given(alberta):
    alberta.open()
    receipt = alberta.sell()
    alberta.start("Page 3")
    alberta.call("1 17 49 65 61 47 19 5")
    alberta.claim(1, [receipt])
    count_tray(alberta, 9)
    alberta.correct(70, 17, action="insert")

    assert [share["pot"] for share in alberta.close_part()["shares"]] == [None]


def test_a_tray_that_differs_stops_the_balls_until_it_is_counted_again(alberta):
    alberta.open()
    alberta.start("Page 2")
    alberta.call("1 2")
    count_tray(alberta, 3)
    with refused("tray_differs"):
        alberta.call("3")
    count_tray(alberta, 2)

    assert alberta.call("3")["calls"] == [1, 2, 3]


def test_a_ball_sheet_holds_the_balls_called_while_the_video_was_down(alberta):
    alberta.open()
    alberta.start("Page 2")
    alberta.call("70")
    sheet = alberta.caller.post(alberta.at("ball-sheets/"), witness="A volunteer")
    with refused("sheet_open"):
        alberta.caller.post(alberta.at("ball-sheets/"), witness="Another")
    alberta.call("7 22")
    assert "A volunteer writes it down" in alberta.caller.get("console/")["cue"]["hint"]
    assert "has yet to sign" in page_text(
        alberta.manager, f"/tonight/{alberta.session['id']}/summary/"
    )
    alberta.caller.post(f"ball-sheets/{sheet['id']}/sign/")
    alberta.call("44")

    printed = page_text(alberta.auditor, f"/records/ball-sheets/{sheet['id']}/")
    assert [ball in printed for ball in (">O-70<", ">B-7<", ">I-22<", ">N-44<")] == [
        False,
        True,
        True,
        False,
    ]
    assert "Certified correct by Caller" in printed
    assert "Certified" not in page_text(alberta.caller, "/records/ball-sheets/blank/")


def test_the_caller_announces_the_type_of_game_and_the_close_of_its_series(alberta):
    alberta.open()
    receipt = alberta.sell()
    for game, kind in (("Mini 1", "special"), ("Page 2", "regular")):
        alberta.start(game)
        assert f"It is a {kind} game." in words(alberta)
        alberta.play(game, [receipt])
        assert f"The {game} series is closed" in words(alberta)
