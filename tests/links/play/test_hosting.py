"""A real host, with scripted members."""

import pytest

from core.commands import command
from core.errors import Refusal
from core.inspection import find_faults
from floor.calling.selectors.auto_call import next_auto_turn
from floor.calling.services.auto_call import take_auto_turn
from links.joining.services.hosting import revoke_hall
from links.play.loops import report_growing_sales
from links.play.messages import Bingo, Parting, Result, Win
from links.play.rules.obstacles import to_showing
from links.play.rules.results import settlement
from tests.links.play.nights import FACE_1, FACE_2, NAME, Hosting
from tests.links.support import bring_back, cut_off
from tests.support.amendments import drop_game
from tests.support.hall import refused


def settles(night):
    return [line.settles_cents for line in settlement(night.notice)]


def doing(night):
    return [hall["doing"] for hall in night.state["halls"]]


def test_the_worked_example(hall):
    night = Hosting(hall)
    night.says(2)
    report_growing_sales()
    assert (night.notice.main_cents, night.notice.pot_cents) == (850_00, 550_00)

    hall.start(NAME)
    with refused("link_not_ready") as refusal:
        night.do("lock")
    assert "North" in refusal.message
    with refused("link_not_locked"):
        hall.call([75])
    night.says(2, ready=True)
    assert night.state["step"] == "lock"
    night.do("lock", hall.caller)

    hall.call([75])
    with refused("link_behind"):
        hall.call([74])
    with refused("link_late_balls"):
        hall.manager.post(hall.in_game("late-balls/"), call_number=2, balls=[74, 73])
    night.all_show()
    night.call([74, *FACE_1[:3]])
    with refused("link_stopped") as refusal:
        hall.call([46])
    assert "last call for the link's pot" in refusal.message
    night.call([46])
    hall.correct(74, action="remove")  # That ball is now the pot's last, so every room is asked.
    assert night.notice.stop.waiting == (1, 2)
    hall.correct(74, 1, "insert")
    night.all_show()
    night.no_bingo()
    night.has_none(2)

    night.shouts(2)
    assert doing(night) == ["to_answer", "shouting"]
    night.closes(2)
    with refused("link_stopped"):
        night.do("close")
    assert night.no_bingo()["step"] == "close_link"
    with refused("link_stopped"):
        hall.call([61])
    result = night.do("close", hall.caller, version=night.state["version"])["result"]
    assert (result["call"], result["pot_won"]) == (6, False)

    hall.call([61])
    night.win(1)
    assert (hall.game["status"], night.notice.phase) == ("finished", "over")
    assert night.slips == [(2_460_00, ["fro"])]
    assert settles(night) == [840_00, -290_00]


def test_a_tie_is_shared_and_the_host_calls_on_for_the_rest(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call(FACE_1)
    night.win(1)
    assert hall.game["status"] == "playing"
    assert "link" in night.slips[0][1]
    seen = night.state["version"]
    night.closes(2, cards=2)
    night.has_none(3)
    with refused("ruling_changed"):
        night.do("close", version=seen)
    night.do("close")
    # A third of $1,020 and of $660.
    assert night.slips == [(2_460_00 + 340_00 + 220_00, ["fro"])]

    # South's shout on the same ball crossed the close, so it is for the in-hall prize alone.
    night.shouts(3)
    night.has_none(3)
    with refused("part_closed"):
        hall.claim(4)
    night.closes(3)
    assert [win.hall for win in night.notice.result.wins] == [1, 2]
    assert (night.notice.in_doubt, hall.game["status"]) == (False, "finished")


def test_false_shouts_stale_answers_and_a_shout_that_crosses_a_ball(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call([75])
    night.shouts(2)
    first = night.state["stop"]
    night.no_bingo()
    night.has_none(3)
    night.has_none(2)
    night.call([74, *FACE_1[:4]])

    hall.call([61])
    night.says(3, log=night.notice.log)
    night.shouts(2)
    with refused("stale_stop"):
        night.do("no-bingo", stop=first)
    assert night.notice.stop.waiting == (1, 2, 3)
    night.win(1)
    night.closes(3)
    night.closes(2)
    result = night.do("close")["result"]
    assert (result["call"], [win["hall"] for win in result["wins"]]) == (6, [2])
    assert night.slips == [(2_460_00, ["fro"])]


def test_halls_are_lost_before_and_after_the_first_ball(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    cut_off(night.link, 3)
    with refused("link_hall_lost") as refusal:
        hall.call([75])
    assert "South" in refusal.message and "leave it out" in refusal.message
    with refused("approval_needed"):
        night.do("halls/3/leave-out", hall.caller)
    assert night.do("halls/3/leave-out")["main_cents"] == 850_00

    night.call([75])
    night.says(2, paused=True)
    with refused("link_paused"):
        hall.call([74])
    night.says(2, paused=False)
    cut_off(night.link, 2)
    with refused("link_has_balls"):
        night.do("halls/2/leave-out")
    night.do("halls/2/go-on")
    night.call(FACE_1)
    night.win(1)
    night.do("close")
    assert night.slips == [(2_460_00 + 850_00, ["fro"])]

    # Its own bingo, however early, was for its own shares.
    bring_back(night.link, 2)
    night.says(2, parting=Parting(how="alone"), shouts=1, bingo=Bingo(call=5, cards=1, shout=1))
    assert doing(night) == ["had_bingo", "dropped", "left_out"]
    assert (night.notice.in_doubt, settles(night)) == (False, [-10_00, 0])


def test_a_miscall_moves_the_prize_to_another_hall_after_the_session(hall):
    night = Hosting(hall).begin()
    night.call([75, *FACE_1])
    night.win(1)
    night.has_none(2)
    night.do("close")
    night.call([74])
    night.closes(2)
    hall.close()

    hall.correct(61, 62, who=hall.manager)
    assert night.notice.in_doubt
    hall.apply_ruling()
    with refused("link_in_doubt"):
        night.do("ruling")
    night.all_show()
    assert night.state["choices"] == ["apply_ruling"]
    night.do("ruling", version=night.state["version"])
    assert (night.slips, settles(night)) == ([], [840_00, -290_00])
    with refused("no_new_ruling"):
        night.do("ruling")


def test_a_bad_card_opens_the_prizes_again(hall):
    night = Hosting(hall).begin()
    night.call(FACE_1)
    night.win(1)
    night.has_none(2)
    night.do("close")
    hall.find_bad(1)
    hall.apply_ruling()
    with refused("link_catching_up"):
        night.do("ruling")
    hall.ask()
    assert night.do("ruling")["result"] is None
    night.call(FACE_2)
    night.win(2)
    night.closes(2)
    night.do("close")
    assert night.slips == [(2_460_00 + 425_00, ["fro"])]


def test_a_reopened_host_plays_again_the_balls_that_it_called_for_the_others(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call([*FACE_2[:3], *FACE_1])
    night.win(1)
    night.has_none(2)
    night.has_none(3)
    night.do("close")
    night.call([*FACE_2[3:], 75])
    night.closes(2)
    night.has_none(3)
    night.call([74])
    hall.correct(61, 62)
    night.all_show()
    hall.apply_ruling()
    assert (len(hall.game["calls"]), find_faults()) == (8, [])
    assert "closed in error" in hall.caller.get("console/")["cue"]["say"][0]
    hall.ask()
    assert hall.caller.get("console/")["cue"]["say"] == ["G-51.", "Does anyone have a bingo?"]
    assert "held for a new ruling" in hall.snapshot["link"]["games"][0]["news"]
    with refused("link_catching_up"):
        night.do("ruling")
    with refused("link_catching_up"):
        hall.manager.post(hall.in_game("late-balls/"), call_number=10, balls=[73])
    hall.correct(74, 73)
    night.all_show()
    hall.ask()
    assert hall.game["calls"][7:] == [62, 51, 66]
    hall.wait(1)
    night.win(2)
    assert hall.snapshot["result"]["winners"] == 1
    assert "link" in night.slips[0][1]  # South has yet to answer, and may have a share.
    night.has_none(3)
    # North's bingo, on call 11, came second.
    assert (night.notice.in_doubt, night.notice.result.call) == (False, 10)
    assert night.slips == [(2_460_00 + 1_020_00, ["fro"])]
    assert hall.call([72])["calls"][9:] == [66, 75, 73, 72]


def test_a_session_that_ends_in_mid_replay_keeps_the_whole_mended_record(hall):
    night = Hosting(hall).begin()
    night.call(FACE_1)
    night.win(1)
    night.has_none(2)
    night.do("close")
    night.call([75, 74, 73])
    hall.find_bad(1)
    hall.apply_ruling()
    with refused("bad_correction"):
        hall.correct(74, 1, "insert")
    hall.correct(72, 73, "insert")
    assert (hall.game["calls"], hall.manager.get(hall.in_game("replay/"))["agrees"]) == (
        FACE_1,
        True,
    )
    hall.close()
    assert (hall.game["calls"], find_faults()) == ([*FACE_1, 75, 74, 72, 73], [])


def test_a_host_that_stops_gives_the_prizes_to_a_bingo_it_has_heard_of(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call([75, *FACE_1])
    night.closes(2)
    hall.close()
    assert "South, which must then finish it alone" in hall.manager.questions[-1]
    assert (night.notice.phase, doing(night)) == ("over", ["dropped", "had_bingo", "dropped"])
    assert settles(night) == [0, 560_00 - 1_020_00, 110_00]


def test_dropping_the_game_leaves_every_hall_out(hall):
    night = Hosting(hall)
    night.says(2)
    drop_game(hall, NAME)
    assert (night.notice.phase, doing(night)) == ("abandoned", ["left_out", "left_out"])


@command("backup.restored")
def record_a_restore(*, actor=None):
    """All that the link needs of a restore is its entry in the trail."""


def test_only_a_restored_host_takes_back_balls_and_a_result_and_its_winner_wins_once(hall):
    night = Hosting(hall).begin()
    win = Win(hall=1, cards=1, main_cents=850_00)
    result = Result(call=6, pot_won=False, wins=(win,), heard={1: 1, 2: 0})
    night.says(2, log=(75, *FACE_1, 74, 73), result=result, rulings=1, answered=1)
    assert (hall.game["calls"], night.notice.result) == ([], None)

    record_a_restore()
    cut_off(night.link, 2)
    bring_back(night.link, 2)
    assert hall.game["calls"] == [75, *FACE_1]
    with refused("bingo_was_good"):
        hall.call([74])
    night.win(1)
    assert (hall.game["calls"][6:], night.notice.in_doubt) == ([74, 73], False)
    assert night.slips == [(2_460_00 + 850_00, ["fro"])]
    assert night.notice.stop.waiting == (2,)


def test_a_host_with_no_sales_calls_by_computer_until_a_hall_is_revoked(hall):
    hall.set_rules(software_draw=True, show_before_call=True)
    night = Hosting(hall, sheets=0, sales=(4_000_00, 2_000_00)).begin()
    hall.caller.put(hall.in_game("auto-call/"), seconds=2)
    take_auto_turn(actor=None, turn=next_auto_turn())
    assert (len(night.notice.log), night.notice.showing) == (1, hall.game["showing"])
    with pytest.raises(Refusal, match="yet to show at North and South"):
        take_auto_turn(actor=None, turn=next_auto_turn())
    with refused("no_sales"):
        hall.claim(1)
    night.all_show()
    night.closes(2)
    assert next_auto_turn() is None
    night.has_none(3)
    night.do("close")
    every_ball = night.notice.but(log=tuple(range(1, 76)))
    assert "no bingo yet at South" in to_showing(every_ball).words
    revoke_hall(actor=None, link_id=night.link.pk, number=3, reason="It has closed.")
    assert (night.notice.phase, hall.game["status"]) == ("over", "abandoned")
