"""A part is reopened after the link's prizes have been closed."""

import pytest

from core.inspection import find_faults
from links.play.messages import Bingo, Correction
from links.play.rules import host
from links.play.rules.results import settlement
from tests.links.books.test_books import pay_the_winner
from tests.links.play.nights import FACE_1, FACE_2, Following, Hosting
from tests.links.program.programs import PRODUCT
from tests.support.hall import refused


def winners(night):
    return [win.hall for win in night.notice.result.wins]


def won_here(hall):
    """This member's face 1 has won the main prize on call 8, and face 2 needs 51 and 66."""
    night = Following(hall).begin()
    night.call([*FACE_2[:3], *FACE_1])
    night.win(1)
    night.host_has_none()
    night.host(host.award)
    return night


def test_a_shout_after_a_new_ruling_is_too_late_to_share(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call(FACE_1)
    night.win(1)
    night.has_none(2)
    night.has_none(3)
    night.do("close")
    night.call([75])
    night.closes(2)
    night.has_none(3)
    hall.find_bad(1)
    hall.apply_ruling()
    hall.ask(2)
    night.do("ruling")
    night.closes(3)
    assert (winners(night), night.notice.in_doubt) == ([2], False)


def test_a_replay_that_the_host_hears_of_all_at_once_still_waits_for_every_hall(hall):
    night = Hosting(hall, sales=(4_000_00, 2_000_00)).begin()
    night.call([75, 74, 73, 72, 71, 70])
    night.closes(2)
    night.no_bingo()
    night.has_none(3)
    night.do("close")
    night.call([69])
    night.says(2, shouts=2, bingo=Bingo(call=7, cards=1, shout=2))
    assert night.notice.in_doubt
    night.no_bingo()
    night.closes(3)
    night.do("ruling")
    assert winners(night) == [2, 3]


def test_a_new_bingo_on_the_same_call_is_held_until_the_host_has_heard_of_it(hall):
    night = Following(hall).begin()
    night.call([*FACE_2, *FACE_1])
    night.win(1)
    night.host_closes_its_own()
    night.host(host.award)
    night.cut_off()
    hall.find_bad(1)
    hall.apply_ruling()
    night.win(2)
    assert "link" in night.slips[0][1]
    night.bring_back()
    night.host(host.award)
    assert night.slips == [(1_640_00, ["fro"])]


def test_the_host_bears_a_miscall_though_the_same_hall_wins_again(hall):
    night = won_here(hall)
    pay_the_winner(hall)
    night.call([*FACE_2[3:], Correction(action="replace", ball=61, other=62)])
    assert "held for a new ruling" in hall.snapshot["link"]["games"][0]["news"]
    hall.apply_ruling()
    night.host()
    assert "perhaps more" in hall.snapshot["link"]["games"][0]["at_stake"]["terms"]
    hall.ask(2)
    night.win(2)
    night.host_has_none()
    night.host()
    assert (night.notice.in_doubt, night.notice.rulings) == (False, 1)
    assert night.report.extras.miscall_cents == 850_00
    assert settlement(night.notice)[1].miscall_cents == 850_00


def test_the_host_does_not_bear_a_void_in_a_hall_that_paid_alone(hall):
    night = Following(hall).begin()
    night.call([75, Correction(action="replace", ball=75, other=74), *FACE_1])
    night.win(1)
    night.host_closes_its_own()
    night.cut_off()
    night.host(host.award)
    night.do("alone")
    report = hall.runner.post(hall.at("floor-sales/"), items={PRODUCT: 20})
    assert night.slips == [(2_460_00 + 510_00, ["fro"])]  # Its half of the link's is $425.
    pay_the_winner(hall)
    hall.manager.post(f"floor-sales/{report['id']}/void/", reason="Counted twice.")
    night.bring_back()
    assert (settlement(night.notice)[1].settles_cents, find_faults()) == (560_00 - 425_00, [])


def test_a_hall_that_is_alone_plays_again_its_own_balls_too(hall):
    night = won_here(hall)
    night.cut_off()
    hall.find_bad(1)
    hall.apply_ruling()
    night.do("alone")
    hall.call([75, 74])
    for bad in (False, True):
        [closing] = hall.caller.get(hall.in_game("closings/"))
        finding = {"reason": "It was looked at again.", "bad": bad}
        hall.manager.post(f"claims/{closing['claims'][0]['id']}/bad-card/", **finding)
        hall.apply_ruling()
    hall.ask(3)
    assert (hall.call([73])["calls"][8:], find_faults()) == ([75, 74, 73], [])


@pytest.mark.parametrize("mend", ["count again", "correct"])
def test_a_tray_that_differs_is_put_right_in_mid_replay(hall, mend):
    night = Hosting(hall).begin()
    night.call([*FACE_2[:3], *FACE_1])
    night.win(1)
    night.has_none(2)
    night.do("close")
    night.call([*FACE_2[3:], 75, 74])
    hall.caller.post(hall.in_game("tray-counts/"), in_tray=11, witness="Table 9")
    hall.find_bad(1)
    hall.apply_ruling()
    hall.ask(2)
    hall.claim(2, night.receipts)
    with refused("tray_differs") as refusal:
        hall.close_part()
    assert "the board has 12" in refusal.message
    if mend == "correct":
        hall.correct(74, action="remove")
    else:
        hall.caller.post(hall.in_game("tray-counts/"), in_tray=12, witness="Table 9")
    hall.close_part()
    assert night.notice.hall(1).bingo.call == 10
