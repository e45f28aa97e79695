from random import Random

import pytest

from demo.practice.shift import Shift
from demo.robots.halls import room
from demo.simulation import days
from demo.simulation.comparison import disagreements
from games.models import Game
from games.rules.faces import check_face
from games.rules.record import BALLS
from links.books.selectors.statements import statements_of
from links.books.services.statements import draw_up_statement
from links.joining.models import Link
from links.play.messages import Correction, HallLine, Notice, Report
from links.play.models import LinkedGame
from links.play.rules.results import calls_in
from tests.demo.conftest import Practice, small_practice_hall
from tests.links.program.programs import add_linked_game
from tests.links.support import TERMS, host_a_link
from tests.support.hall import refused
from verification.prizes.models.prizes import Prize

SOON = {"seconds": 5}
A_NOTICE = Notice(
    number=1,
    business_date="2027-03-01",
    starts_at="2027-03-01T19:00Z",
    terms=TERMS,
    province="ontario",
    phase="playing",
    halls=[HallLine(number=2, name="Robots")],
    pot={"cents": 0, "count": 50},
)


def link_up(practice, side):
    practice.run(8)
    made = practice.caller.post("practice/linked-games/", side=side)
    return lambda: LinkedGame.objects.get(game=made["id"])


def line(practice, name, *, connected):
    halls = practice.manager.post("practice/panel/", station="office", leaving=True)["halls"]
    [hall] = [each for each in halls if name in each["name"]]
    address = f"practice/links/{hall['link_id']}/halls/{hall['number']}/"
    practice.manager.put(address, connected=connected)


def balls(linked):
    return calls_in(linked().notice.log) if linked().notice else 0


@pytest.mark.parametrize("side", ["host", "member"])
def test_the_robots_play_a_linked_game_through_to_its_statement(practice, monkeypatch, side):
    monkeypatch.setattr(room, "FALSE_CHANCE", 1)
    linked, faces = link_up(practice, side), set()
    with refused("linked_game_waiting"):
        practice.caller.post("practice/linked-games/", side=side)
    practice.run_until(lambda: balls(linked) == 5, **SOON)
    practice.shift = Shift(practice.shift.crew)  # As after a restart.

    def is_over():
        notice = linked().notice
        for face in notice.faces:
            verdict = check_face(face.squares, linked().link.ways, linked().game.drawn)
            faces.add((face.hall, face.valid))
            assert verdict.completed_on == face.completed_on or not linked().report.playing
        return notice.phase == "over"

    practice.run_until(is_over, **SOON)
    notice, link = linked().notice, linked().link
    robots = {hall.number for hall in notice.halls} - {link.own_number}
    assert {(hall, valid) for hall in robots for valid in (True, False)} <= faces
    assert all(hall.sales_cents and hall.bingo for hall in notice.halls)
    assert notice.result.call == min(hall.bingo.call for hall in notice.halls)
    assert linked().game.dealt.exists()
    if side == "member":
        miscalled, correction = notice.log[4:6]
        assert (correction.ball, correction.other) == (miscalled, linked().game.drawn[4])
    if side == "host":
        month = notice.business_date
        draw_up_statement(actor=practice.manager.staff, approver=None, link_id=link.pk, month=month)
    practice.run(2, seconds=10)
    [(_, statement)] = statements_of(link)
    checked = [hall.check for hall in statement.halls if side == "host" or hall.hall == 2]
    assert set(checked) == {"agrees"}
    link.refresh_from_db()
    assert link.pot_cents == (0 if notice.result.pot_won else notice.pot_cents)
    assert not Prize.objects.filter(holds__kind="link", holds__released_at=None).exists()


def test_a_hosts_manager_goes_on_without_a_robot_that_is_cut_off(practice):
    linked = link_up(practice, "host")
    practice.run_until(lambda: balls(linked) == 3, **SOON)
    line(practice, "North", connected=False)
    practice.run(3, **SOON)
    assert balls(linked) == 3
    assert (
        "Robot Hall North is down" in practice.cue(practice.caller, "console", leaving=True)["note"]
    )
    practice.manager.post(f"games/{linked().game_id}/link/halls/2/go-on/")
    line(practice, "North", connected=True)
    practice.run_until(lambda: balls(linked) == 5, **SOON)
    north = linked().notice.hall(2)
    assert (north.standing, north.lost, north.parting.how) == ("dropped", False, "alone")


def test_a_member_that_is_cut_off_from_its_robot_host_finishes_alone(practice):
    linked = link_up(practice, "member")
    practice.run_until(lambda: balls(linked) == 3, **SOON)
    line(practice, "North", connected=False)
    practice.run(3, seconds=20)
    assert balls(linked) == 3
    line(practice, "North", connected=True)
    practice.run(2, **SOON)
    assert (linked().report.parting.how, linked().game.status) == ("alone", Game.Status.PLAYING)
    assert practice.cue(practice.caller, "console", leaving=True)["heading"] == "The blower gives"


def test_the_simulator_skips_a_linked_game_and_still_agrees_with_its_tally(db, clock):
    small_practice_hall("share-the-wealth")
    scheduled = days.prepare(days=1, seed=1, sample=None)[:1]
    add_linked_game(Practice(clock), host_a_link("Northside"))
    tally = days.play(scheduled, seed=1, players=5)
    assert list(disagreements(tally)) == []
    assert Game.objects.exclude(link="").get().status == Game.Status.SKIPPED


def test_a_robot_hall_judges_its_bingo_again_after_a_correction():
    link = Link(stored_terms=TERMS.model_dump(), stored_ways=[0b11111])
    hall, notice = room.Room(link, 2, Random(1), Report(ready=True)), A_NOTICE
    for ball in Random(1).sample(BALLS, len(BALLS)):
        if not hall.report.bingo:
            notice = notice.but(log=(*notice.log, ball))
            hall.follow(notice)
            hall.act(notice)
            hall.act(notice)
    stood, last = hall.report.bingo, notice.log[-1]
    missed = next(ball for ball in BALLS if ball not in notice.log)
    notice = notice.but(log=(*notice.log, Correction(action="insert", ball=missed, other=last)))
    hall.follow(notice)
    assert hall.report.bingo.call == stood.call + 1
    mended = [Correction(action="remove", ball=ball) for ball in (missed, last)]
    hall.follow(notice.but(log=(*notice.log, *mended)))
    assert (hall.report.bingo, hall.report.playing) == (None, True)
