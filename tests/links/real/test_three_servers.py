"""Three real servers, with a proxy between each member and the host."""

from random import Random

import pytest

from benchmarks.linked import checking
from benchmarks.linked.halls import Link, LinkedHall
from benchmarks.linked.playing import Game
from benchmarks.linked.scripts import Perm, Terms, Writer
from benchmarks.linked.tally import Tally
from benchmarks.rig.bench import Bench

pytestmark = pytest.mark.standalone

TERMS = Terms(price_cents=4_00, pot_count=15)
HOST, MEMBER, THIRD = 1, 2, 3


@pytest.fixture
def link():
    with Bench(quick=True) as bench:
        link = Link(bench, TERMS, halls=3)
        link.go_through_a_proxy(Random(1))
        yield link


def state_and_compare(link, tally, game):
    link.host.post(f"{link.host.link}statements/", month=link.host.facts["today"])
    due = tally.add(game.script)

    def disagreements():
        yield from checking.of_game(game, due)
        yield from checking.of_ledgers(link, due)
        yield from checking.of_statements(link, tally)

    assert checking.once_settled(disagreements) == []


def paid(game, hall):
    return sum(slip["payment"]["paid_cents"] for slip in game.slips(game.link.halls[hall]))


def test_the_worked_example_and_then_a_hall_lost_in_play_and_a_correction(link):
    host, member, third = link.halls.values()
    writer, tally = Writer(Perm(host.facts["faces"], link.ways), 3, Random(1)), Tally(TERMS)

    # The third hall's sales are locked in, but it hears no ball, so it is left out and refunds.
    script = writer.game({MEMBER: 16, HOST: 18}, most_cards=1)
    script.sheets, script.crossings = {HOST: 1_500, MEMBER: 1_000, THIRD: 500}, {16}
    writer.add_loss(script, THIRD, "hears_no_ball")
    game = Game(link, script)
    game.begin()
    for call, hall in ((4, host), (8, member)):
        game.play_to(call)
        game.wait_for_call(member, call)
        assert hall.kill()
        assert hall.get("snapshot/")["game"]["calls"] == script.balls[:call]
    game.play_to(10)
    assert member.line.drop(seconds=0.5)
    game.play_to(12)
    assert member.line.cut()
    game.finish()
    state_and_compare(link, tally, game)

    assert [paid(game, hall) for hall in link.halls] == [2_460_00, 1_640_00 + 850_00, 0]
    assert [refund["total_cents"] for refund in third.get("refunds/")] == [2_000_00]
    columns = ("sales_cents", "in_hall_cents", "owes_cents", "won_cents", "settles_cents")
    for books in checking.books_of(link).values():
        [statement] = books["statements"]
        assert [[hall[column] for column in columns] for hall in statement["halls"]] == [
            [6_000_00, 2_460_00, 840_00, 0, 840_00],
            [4_000_00, 1_640_00, 560_00, 850_00, -290_00],
            [0, 0, 0, 0, 0],
        ]
        [payment] = statement["payments"]
        assert (payment["payee"], payment["amount_cents"]) == ("Hall 2", 290_00)
        assert statement["pot_cents"] == 550_00

    # A tie misses the pot by one call, until a ball that was never drawn is taken out.
    script = writer.game({HOST: 16, MEMBER: 16}, most_cards=1)
    script.sheets, script.paid_before_correction = {HOST: 250, MEMBER: 250, THIRD: 500}, True
    writer.add_false_shout(script, MEMBER)
    writer.add_loss(script, THIRD, "cut_off", after_call=9)
    assert writer.add_correction(script, "remove")
    game = Game(link, script)
    game.play()
    state_and_compare(link, tally, game)

    half = 410_00 + (340_00 + 550_00 + 220_00) // 2
    assert [paid(game, hall) for hall in link.halls] == [half, half, 820_00 + 170_00 + 110_00]
    assert all(link.each(LinkedHall.audit_passes).values())
    assert link.tracebacks() == 0
