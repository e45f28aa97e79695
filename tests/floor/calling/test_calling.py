from core.inspection import find_faults
from games.models import Game
from tests.support.hall import refused


def playing(hall, game="Page 2", **rules):
    hall.set_rules(**rules)
    hall.open()
    hall.start(game)


def post_ball(hall, call_number, ball=None):
    return hall.caller.post(hall.in_game("balls/"), ball=ball, call_number=call_number)


def test_a_second_console_cannot_call_on_a_stale_board(hall):
    playing(hall)
    post_ball(hall, 1, 5)
    with refused("stale_call"):
        post_ball(hall, 1, 6)


def test_a_repeated_request_calls_one_ball(hall):
    playing(hall, "Lightning", software_draw=True)
    first, again = (
        hall.caller.send("post", hall.in_game("balls/"), {"call_number": 1}, key="k") for _ in "12"
    )
    assert first == again
    assert hall.game["calls"] == first["calls"]


def test_the_software_draw_gives_each_number_once_and_takes_none_from_the_caller(hall):
    playing(hall, "Lightning", software_draw=True)
    with refused("bad_input"):
        post_ball(hall, 1, 5)
    for number in range(1, 76):
        calls = post_ball(hall, number)["calls"]
    assert sorted(calls) == list(range(1, 76))
    with refused("no_balls_left"):
        post_ball(hall, 76)


def test_alberta_cannot_choose_the_software_draw(alberta):
    alberta.open()
    alberta.start("Lightning")
    with refused("bad_input"):
        post_ball(alberta, 1)


def test_a_showing_ball_does_not_count_and_stays_next_through_a_bingo(hall):
    playing(hall, "Mini 1", show_before_call=True)
    with refused("show_first"):
        post_ball(hall, 1, 3)
    for number, ball in enumerate([3, 18, 48], start=1):
        hall.caller.post(hall.in_game("showing/"), ball=ball)
        post_ball(hall, number)
    hall.caller.post(hall.in_game("showing/"), ball=63)
    assert hall.claim(1)["reason"] == "It still needs O-63."
    with refused("other_ball_showing"):
        post_ball(hall, 4, 64)
    assert post_ball(hall, 4)["calls"] == [3, 18, 48, 63]


def test_play_stops_at_the_count_until_the_caller_asks(hall):
    playing(hall, "Page 3")
    assert hall.call("6-13")["count_reached"] == "letter-x"
    with refused("ask_first"):
        post_ball(hall, 9, 14)
    hall.ask()
    assert post_ball(hall, 9, 14)["step"] == "call"


def test_every_counted_pot_stops_play(hall):
    hall.open()
    for name in ("Super Jackpot", "Player's Progressive", "Bonanza"):
        hall.start(name)
        hall.call_on_to(50)
        with refused("ask_first"):
            post_ball(hall, 51, 75)
        hall.manager.post(hall.in_game("abandon/"), reason="Seen enough.")


def test_a_line_closed_on_the_count_does_not_stand_for_the_jackpots_ask(hall):
    playing(hall, "Super Jackpot")
    hall.complete(1, 50)
    hall.claim(1)
    hall.close_part()
    assert hall.game["count_reached"] == "super-jackpot"


def test_a_resumed_bonanza_asks_before_call_49(hall):
    playing(hall, "Bonanza")
    with refused("ask_first"):
        post_ball(hall, 49, 75)


def test_the_indicator_comes_first_and_once(hall):
    hall.open()
    for name in ("Page 1", "Bonanza"):
        with refused("indicator_needed"):
            hall.caller.post(f"games/{hall.listed(name)['id']}/start/")
    hall.indicator(9)
    with refused("already_drawn"):
        hall.indicator(10)
    hall.caller.post(hall.at("indicator/"), pot="loonie", ball=10, correction=True)
    hall.start("Page 2")
    hall.call("1")
    with refused("already_played"):
        hall.caller.post(hall.at("indicator/"), pot="loonie", ball=11, correction=True)
    assert hall.pot("Loonie")["indicator"] == 10


def test_a_correction_works_open_claims_out_again(hall):
    playing(hall)
    hall.call("1 16 31 46 70")
    assert hall.claim(1)["status"] == "invalid"
    assert [claim["status"] for claim in hall.correct(61, 70, "insert")["claims"]] == ["valid"]
    assert hall.snapshot["correction"]["text"] == "O-61 was drawn before O-70, but not called."
    assert [claim["status"] for claim in hall.correct(16, action="remove")["claims"]] == ["invalid"]
    assert hall.game["step"] == "call"


def test_one_game_is_in_play_while_another_session_sells(hall):
    playing(hall)
    hall.open("Late Night")
    hall.sell()
    with refused("game_in_play"):
        hall.start("Lightning")
    assert hall.snapshot["session"]["name"] == "Evening"


def test_a_later_session_waits_for_a_pot_that_the_earlier_can_still_win(hall):
    evening = hall.open()
    hall.sell("Loonie Pot Ticket", 100, book_seen=True)
    hall.play("Page 2")
    hall.open("Late Night")
    hall.sell("Loonie Pot Ticket", 10, book_seen=True)
    with refused("pot_in_use"):
        hall.start("Page 2")
    hall.manager.post(f"sessions/{evening['id']}/end/", reason="Out of time.")
    hall.start("Page 2")
    assert hall.pot("Loonie")["prize_cents"] == 143_00


def test_a_pause_stops_balls_and_auto_call(hall):
    playing(hall, "Lightning", software_draw=True)
    hall.caller.put(hall.in_game("auto-call/"), seconds=5)
    hall.manager.post("pause/", reason="Fire alarm")
    assert (hall.game["auto_call_seconds"], hall.snapshot["paused"]) == (None, "Fire alarm")
    with refused("hall_paused"):
        post_ball(hall, 1)
    hall.manager.delete("pause/")
    post_ball(hall, 1)


def test_abandoning_tells_the_room_about_refunds(hall):
    playing(hall)
    hall.manager.post("pause/", reason="Fire alarm")
    hall.manager.post(hall.at("abandon/"), reason="Smoke")
    assert (hall.snapshot["paused"], hall.snapshot["message"]) == (
        None,
        "Evening, Mon Mar 1 was stopped. For a refund, bring your receipts and unplayed paper "
        "by the end of Wednesday, March 3.",
    )


def test_unfinished_games_need_a_reason_to_end_the_session(hall):
    playing(hall)
    with refused("reason_needed"):
        hall.manager.post(hall.at("end/"))
    hall.manager.post(hall.at("end/"), reason="Snow")
    assert [hall.listed(name)["status"] for name in ("Page 2", "Page 3")] == [
        "abandoned",
        "skipped",
    ]


def test_the_next_game_is_the_precall_when_it_is_due(hall):
    hall.open("Budget")
    assert hall.snapshot["next_game"]["name"] == "Bonanza"
    hall.precall()
    snapshot = hall.snapshot
    assert (snapshot["next_game"]["name"], len(snapshot["precall"]["calls"])) == ("Page 1", 48)


def test_the_audit_finds_a_record_that_was_changed(hall):
    playing(hall)
    hall.call("1 2")
    game = Game.objects.filter(id=hall.game_id)
    game.update(drawn=[1, 3])
    assert find_faults() == [f"The record of game {hall.game_id} does not agree with its call log."]
    game.update(drawn=[1, 2])
