"""A real member, with a scripted host."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from links.halls import HOST
from links.play.messages import Bingo, Correction, Parting
from links.play.rules import host, restoring
from links.play.rules.member import game_to_join
from links.play.rules.obstacles import RETAKE
from links.play.rules.results import settlement
from tests.links.play.nights import FACE_1, FACE_2, NAME, STARTS_AT, TOPIC, Following
from tests.links.program.programs import PRODUCT
from tests.links.support import hear
from tests.support.amendments import refund
from tests.support.hall import refused
from tests.support.players import balls_needed, new_player
from verification.prizes.models.prizes import Prize
from verification.prizes.selectors.paid_by_hand import may_be_paid_already

IN_HALL = 1_640_00


def drop(notice):
    return host.go_on_without(notice, 2)


def settles(night):
    return settlement(night.notice)[1].settles_cents


def test_the_worked_example_closes_by_the_hosts_procedure(hall):
    night = Following(hall, province="alberta")
    with refused("link_not_open"):
        hall.start(NAME)
    night.begin()
    with refused("host_calls"):
        hall.call([75])
    with refused("ball_due"):
        hall.claim(1)
    night.call([75, *FACE_1[:4]])
    night.pass_the_count()
    notice = night.notice.but(log=(*night.notice.log, 61))
    with CaptureQueriesContext(connection) as queries:
        hear(night.link, HOST, TOPIC, notice)
    assert len(queries) <= 16
    night.call([61])
    assert hall.snapshot["game"]["calls"] == [75, *FACE_1]
    with refused("host_calls"):
        hall.correct(75, 74)

    assert hall.claim(1)["status"] == "unchecked"
    assert (hall.game["asks_needed"], night.report.shouting) == (2, True)
    hall.close_part()
    night.host_has_none()
    assert [(face.hall, face.face_number, face.valid) for face in night.notice.faces] == [
        (2, 1, True)
    ]
    assert "link" in night.slips[0][1]
    with refused("link_is_up"):
        night.do("alone")
    night.host(host.award)
    assert night.slips == [(IN_HALL + 850_00, ["fro"])]
    assert (hall.game["status"], night.state["step"], settles(night)) == (
        "finished",
        "over",
        -290_00,
    )


def test_a_ball_waits_for_a_shout_or_a_pause(hall):
    night = Following(hall).begin()
    night.call(FACE_1[:4])
    assert hall.claim(1)["status"] == "invalid"
    night.call([61])
    assert (len(hall.game["calls"]), night.state["stop"]) == (4, None)
    night.no_bingo()
    # That answer was about the ball before, so the room is asked again.
    assert (len(hall.game["calls"]), night.state["step"]) == (5, "no_bingo")
    night.no_bingo()
    night.host_has_none()
    assert night.notice.stop is None
    with refused("no_stop"):
        night.no_bingo()

    hall.caller.post("pause/", reason="A player is ill.")
    night.call([75])
    assert (len(hall.game["calls"]), night.report.paused) == (5, True)
    hall.caller.delete("pause/")
    assert (len(hall.game["calls"]), night.report.paused) == (6, False)


def test_a_call_back_needs_an_official_and_its_refusal_stays_in_the_hall(alberta):
    night = Following(alberta, sheets=1).begin()
    night.call(FACE_1)
    call_back = {"neutral_player": "Table 9", "checker": "Runner", "reason": "No verifier."}
    claim = {
        "card": {"face_number": 1, "readable": False, "call_back": call_back},
        "proof": {"receipts": [night.receipts[0]["code"]]},
    }
    with refused("approval_needed"):
        alberta.caller.post(alberta.in_game("claims/"), **claim)
    made = alberta.caller.post(
        alberta.in_game("claims/"), **claim, approval=alberta.paymaster.approval
    )
    assert ([face.valid for face in night.report.faces], made["status"]) == ([False], "invalid")
    assert made["reason"] not in night.report.model_dump_json()


def test_a_hall_that_is_left_out_refunds(hall):
    night = Following(hall)
    night.host(ready=True)
    night.host(drop)
    assert hall.game["status"] == "skipped"
    assert refund(hall, night.receipts[0], NAME) == 100_00


def test_a_hall_that_is_left_out_before_it_opens_sells_no_paper(hall):
    night = Following(hall, sheets=None)
    night.host(drop, ready=True)
    night.open(0)
    assert hall.game["status"] == "skipped"
    with refused("off_sale"):
        hall.sell(NAME)

    # It would wait instead, if that game might be another session's, or have been replaced.
    assert (
        game_to_join([night.notice], 2, STARTS_AT + timedelta(hours=3), 1, starting=False) is None
    )
    replaced = [night.notice.but(phase="abandoned"), night.notice.but(halls=(), place=2)]
    assert game_to_join(replaced, 2, STARTS_AT, 1, starting=False) is None


def test_a_hall_that_heard_no_ball_gives_up_and_owes_nothing(hall):
    night = Following(hall).begin()
    night.cut_off()
    night.call([75])
    assert night.state["choices"] == ["give_up"]
    night.do("give-up")
    assert refund(hall, night.receipts[0], NAME) == 100_00
    night.bring_back()
    assert (hall.game["calls"], night.notice.hall(2).standing, settles(night)) == ([], "dropped", 0)


def test_a_hall_with_no_sales_that_is_lost_after_the_close_can_stop_waiting(hall):
    night = Following(hall, sheets=0).begin()
    night.call(FACE_1)
    night.host_closes_its_own()
    # The host has closed the link's prizes, and calls on for some other hall.
    hear(night.link, HOST, TOPIC, host.award(night.notice).but(stop=None))
    night.cut_off()
    assert night.state["choices"] == ["finish_alone"]
    assert (night.do("alone")["step"], hall.game["status"]) == ("over", "abandoned")


def test_a_dropped_hall_finishes_from_its_own_record_for_its_own_shares(hall):
    night = Following(hall).begin()
    night.call(FACE_1[:3])
    night.cut_off()
    night.host(drop)
    night.call([75, 74])
    night.host_closes_its_own()
    night.host(host.award)
    night.bring_back()
    assert (night.state["alone"], hall.game["calls"]) == (True, FACE_1[:3])
    hall.call([73, *FACE_1[3:]])
    night.win(1)
    night.host()
    assert (night.slips, settles(night)) == ([(IN_HALL + 560_00, ["fro"])], 0)

    # It never had 75. It did play from 31, and its own blower has since given the true ball.
    night.call([Correction(action="remove", ball=75)])
    assert night.slips == [(IN_HALL + 560_00, ["fro"])]
    night.call([Correction(action="replace", ball=31, other=73)])
    assert (hall.game["calls"], "ruling" in night.slips[0][1]) == ([1, 16, 73, 46, 61], True)
    hall.apply_ruling()
    hall.call([31])
    night.win(1)
    night.host()
    assert (night.slips, settles(night)) == ([(IN_HALL + 560_00, ["fro"])], 0)
    assert [win.hall for win in night.notice.result.wins] == [HOST]


def test_a_winner_who_was_cut_off_gets_the_larger_prize_and_not_both(hall):
    night = Following(hall).begin()
    night.part_before_hearing_of_its_win()
    # The pot's count had passed.
    assert night.slips == [(IN_HALL + 340_00, ["fro"])]
    night.bring_back()
    assert (night.slips, settles(night)) == ([(IN_HALL + 850_00, ["fro"])], -290_00)

    # That prize was closed before the loss, so it is judged again as usual.
    night.call([Correction(action="remove", ball=75)])
    night.host(host.award)
    assert (night.slips, settles(night)) == ([(IN_HALL + 1_400_00, ["fro"])], -840_00)


def test_a_correction_reaches_a_hall_that_has_finished(hall):
    night = Following(hall).begin()
    night.call([75, *FACE_1])
    night.win(1)
    night.host_has_none()
    night.host(host.award)
    night.call([74, Correction(action="remove", ball=75)])
    night.host()
    assert night.notice.in_doubt and "link" in night.slips[0][1]
    night.host(host.award)
    assert night.slips == [(IN_HALL + 850_00 + 550_00, ["fro"])]


@pytest.mark.parametrize(("fault", "won"), [("bad card", 425_00), ("miscall", 850_00)])
def test_a_reopened_hall_takes_the_balls_it_missed_one_at_a_time(hall, fault, won):
    night = Following(hall).begin()
    night.call([*FACE_2[:3], *FACE_1])
    night.win(1)
    night.host_has_none()
    night.host(host.award)
    # The bad card's hall has its true bingo on the very last ball, which the host's won on too.
    night.call([*FACE_2[3:], *([75, 74] if fault == "miscall" else [])])
    night.host_closes_its_own()
    if fault == "miscall":  # A correction brings with it every ball that was called before it.
        night.call([Correction(action="replace", ball=61, other=62)])
    else:
        hall.find_bad(1)
    hall.apply_ruling()
    night.host()
    hall.ask(2)
    night.host()
    assert hall.game["calls"][-1] == 66
    night.win(2)
    night.host(host.award)
    assert (night.notice.in_doubt, night.notice.result.call) == (False, 10)
    assert night.slips == [(IN_HALL + won, ["fro"])]


def test_a_hall_that_is_lost_in_mid_replay_plays_its_record_before_its_own_blower(hall):
    night = Following(hall).begin()
    night.call(FACE_1)
    night.win(1)
    night.host_has_none()
    night.host(host.award)
    night.call([75, 74, Correction(action="replace", ball=61, other=62)])
    hall.apply_ruling()
    night.cut_off()
    night.do("alone")
    assert hall.claim(2)["status"] == "invalid"
    hall.ask(2)
    assert hall.call([73])["calls"][4:] == [62, 75, 74, 73]


def test_a_restored_host_does_not_take_back_a_ball_or_a_prize(hall):
    night = Following(hall).begin()
    night.call([75])
    backup = night.notice
    night.call(FACE_1)
    night.win(1)
    night.host_has_none()
    night.host(host.award)
    hear(night.link, HOST, TOPIC, backup)
    assert (len(hall.game["calls"]), night.slips) == (6, [(IN_HALL + 850_00, ["fro"])])
    reports = {HOST: night.central.but(log=backup.log), 2: night.report}
    assert restoring.lost_lines(backup, reports) == tuple(FACE_1)
    assert restoring.with_lost_result(backup, reports).result == night.notice.result


def test_a_devices_bingo_a_late_sale_and_a_dispute(hall):
    night, player = Following(hall), new_player(hall, cents=100_00)
    player.buy(NAME)
    night.begin()
    night.call(balls_needed(hall, player.faces(NAME)[0]))
    player.bingo()
    night.host()
    assert night.notice.stop.halls == (2,)
    closing = hall.close_part()
    assert player.balance == 0
    night.host_has_none()
    night.host(host.award)
    # On $4,100 here and $6,000 there, with the pot.
    assert night.slips == [(1_681_00 + 858_50 + 555_50, ["fro"])]

    hall.runner.post(hall.at("floor-sales/"), items={PRODUCT: 1})
    opened = hall.manager.post(f"closings/{closing['id']}/disputes/", account="I shouted too.")
    hall.manager.post(f"disputes/{opened['id']}/rule/", award_cents=50_00, ruling="Not heard.")
    night.host()
    assert (night.notice.main_cents, night.notice.in_doubt) == (858_50, False)
    assert [cents for cents, _ in night.slips] == [1_722_00 + 858_50 + 555_50, 50_00]
    assert settles(night) == 588_00 - 858_50 - 555_50


def test_a_restored_member_stops_at_the_bingo_that_it_lost(hall):
    night = Following(hall).begin()
    before = night.report
    night.cut_off()
    bingo = Bingo(call=5, cards=1, shout=1)
    night.last_heard = before.but(log=tuple(FACE_1), shouts=1, playing=False, bingo=bingo)
    night.call(FACE_1)
    night.host_has_none()
    night.host(host.award)
    night.call([75, 74])
    night.bring_back()
    assert not night.notice.in_doubt
    hall.ask(6)
    assert (hall.game["calls"], night.state["words"]) == (FACE_1, RETAKE)
    night.win(1)
    night.host()
    assert (night.notice.in_doubt, night.slips) == (False, [(IN_HALL + 1_400_00, ["fro"])])
    assert may_be_paid_already(Prize.objects.get())


def test_a_host_that_abandons_leaves_a_hall_to_finish_alone(hall):
    night = Following(hall).begin()
    night.call(FACE_1[:3])
    night.host(stopped=True, playing=False, parting=Parting(how="gave_up"))
    hall.call(FACE_1[3:])
    night.win(1)
    assert (night.notice.phase, night.slips) == ("abandoned", [(IN_HALL + 560_00, ["fro"])])
