from random import Random

import pytest

from games.rules.record import BALLS, Calling
from reports.rules.blower import Tally, chi_square_tail, examine


def blow(rng, games, weights=None):
    """Each game stops when one of a few fixed sets of balls is out, as it does on a winner."""
    tally, weights = Tally(), weights or {}
    cards = [rng.sample(BALLS, 8) for _ in range(3)]
    for _ in range(games):
        order = sorted(BALLS, key=lambda ball: rng.expovariate(weights.get(ball, 1)))
        size = rng.choice((1, 2, 4, 8))
        tally.add(order[: min(max(map(order.index, card[:size])) for card in cards) + 1])
    return examine(tally)


def test_fair_blowers_seldom_raise_the_alarm():
    rng = Random(1)
    findings = [blow(rng, 60) for _ in range(300)]
    assert all(each.enough for each in findings)
    assert sum(each.biased for each in findings) <= 7
    assert 120 < sum(each.spread_chance < 0.5 for each in findings) < 180


@pytest.mark.parametrize("weight", [0.0001, 0.7, 1.3])
def test_one_odd_ball_is_named(weight):
    finding = blow(Random(2), 2_000, {17: weight})
    assert (finding.biased, finding.suspects) == (True, [17])


def test_a_slight_bias_of_many_balls_is_flagged():
    assert blow(Random(3), 2_000, dict.fromkeys(range(1, 31), 1.08)).spread_chance < 0.005


def test_a_few_games_prove_nothing():
    assert not blow(Random(4), 10, {17: 1_000}).biased


def test_the_software_is_not_expected_to_draw_a_wild():
    tally = Tally()
    tally.add([7, 1], software=Calling(wild_ball=1))
    assert tally.expected[17] == 1 / 75
    assert tally.expected[2] == 1 / 75 + 1 / 68


def test_the_chi_square_tail():
    assert chi_square_tail(95.081, 74) == pytest.approx(0.05, abs=1e-4)
