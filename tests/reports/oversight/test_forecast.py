"""The forecast against played games. With -s it prints the figures in docs/forecast.md."""

from datetime import timedelta
from functools import reduce
from itertools import count
from math import sqrt
from operator import and_, or_
from random import Random

import pytest

from games.rules.faces import generate_faces
from games.rules.odds import chance_within
from games.rules.patterns import CENTRE_BIT, squares
from games.rules.record import BALLS
from games.rules.room_odds import chance_of_a_winner
from progressives.rules.standard import POTS
from progressives.rules.state import PotState
from reports.rules.forecast import ComingSession, follow, gone_by
from tests.support.hall import MONDAY

PLANS = {plan.code: plan for plan in POTS}
FULL = ((1 << 25) - 1,)
X = (sum(1 << square for square in (0, 4, 6, 8, 16, 18, 20, 24)),)
LINES = (*(31 << 5 * row for row in range(5)), *(0x108421 << column for column in range(5)))


class Room:
    """Real faces, a bit each, all daubed from one draw."""

    def __init__(self, rng, faces, ways, dual=False):
        self.ways = [list(squares(way & ~CENTRE_BIT)) for way in ways]
        self.holders = {ball: [0] * 5 for ball in BALLS}
        for place, face in enumerate(generate_faces(faces, dual=dual, rng=rng)):
            for square, held in enumerate(face):
                for ball in held:
                    self.holders[ball][square // 5] |= 1 << place

    def has_a_winner(self, calls):
        daubed = [0] * 25
        for ball in calls:
            for row, faces in enumerate(self.holders[ball]):
                daubed[row * 5 + (ball - 1) // 15] |= faces
        return bool(reduce(or_, (reduce(and_, (daubed[s] for s in way)) for way in self.ways)))


def close_to(played, forecast, trials):
    return abs(played - forecast) < 3.5 * sqrt(forecast * (1 - forecast) / trials)


@pytest.mark.parametrize(
    ("ways", "calls", "faces", "dual"),
    [
        (X, 24, 3_000, False),
        (FULL, 55, 1_000, False),
        (FULL, 41, 500, True),
        (LINES, 8, 900, False),
    ],
)
def test_the_chance_of_a_winner_agrees_with_played_games(ways, calls, faces, dual):
    rng, trials = Random(1), 6_000
    room = Room(rng, faces, ways, dual)
    played = sum(room.has_a_winner(rng.sample(BALLS, calls)) for _ in range(trials)) / trials
    forecast, one = (
        chance_of_a_winner(ways, calls, faces, dual),
        chance_within(ways, calls, dual=dual),
    )
    print(f"{forecast:.3f} {played:.3f} independent {1 - float(1 - one) ** faces:.3f}")
    assert close_to(played, forecast, trials)
    assert chance_of_a_winner(ways, calls, 1, dual) == pytest.approx(float(one), rel=1e-4)


def nightly(**facts):
    return (ComingSession(MONDAY + timedelta(n), n, "Evening", **facts) for n in count())


def test_the_date_of_a_rising_jackpot_agrees_with_played_builds():
    rng, builds = Random(2), 1_500
    room = Room(rng, 600, FULL)
    lasted = [
        next(n for n in count() if room.has_a_winner(rng.sample(BALLS, 50 + n)))
        for _ in range(builds)
    ]
    plan, state = PLANS["super-jackpot"], PotState(2_000_00, 0, 50)
    prospects = list(follow(plan, state, nightly(ways=FULL, faces=600), None))
    gaps = [
        abs(sum(n <= at for n in lasted) / builds - p.gone_by) for at, p in enumerate(prospects)
    ]
    print(f"largest gap {max(gaps):.3f}")
    assert max(gaps) < 0.04
    assert abs(gone_by(prospects, 0.5).coming.day_number - sorted(lasted)[builds // 2]) <= 1


def test_a_lucky_number_agrees_with_played_games():
    rng, trials, won = Random(3), 12_000, 0
    room = Room(rng, 100, LINES)
    for _ in range(trials):
        order = rng.sample(BALLS, 75)
        lucky = order.index(40) + 2
        won += room.has_a_winner(order[:lucky]) and not room.has_a_winner(order[: lucky - 1])
    first = next(follow(PLANS["loonie"], PotState(0, 0, 50), nightly(parts=(1,)), None))
    print(f"lucky {first.chance:.4f} {won / trials:.4f}")
    assert close_to(won / trials, first.chance, trials)


def test_a_must_go_ends_the_forecast():
    coming_sessions = nightly(parts=(2, 2), sales_cents=200_00)
    prospects = list(follow(PLANS["loonie"], PotState(4_700_00, 0, 50), coming_sessions, None))
    assert [each.stake.prize_cents for each in prospects] == [4_830_00, 4_960_00, 5_090_00]
    assert prospects[-1].gone_by == 1


def test_a_count_rises_each_day_after_the_cap():
    prospects = follow(PLANS["letter-x"], PotState(950_00, 0, 8), nightly(ways=X, faces=900), None)
    stakes = [(each.stake.prize_cents, each.stake.count) for each in prospects]
    assert stakes[:4] == [(950_00, 8), (1_000_00, 8), (1_000_00, 9), (1_000_00, 10)]


def test_faces_come_from_history_or_are_typed_in(hall):
    def jackpot(**asked):
        answer = hall.auditor.get("reports/forecast/", pot="super-jackpot", **asked)
        return answer["tables"][0]["rows"][0]

    assert jackpot()["remarks"].startswith("No sales to go by")
    hall.open()
    hall.sell()
    hall.sell("Super Jackpot", 2, book_seen=True)
    hall.close()
    hall.open(day=MONDAY + timedelta(1))
    assert (jackpot()["faces"], jackpot()["count"]) == (6, 50)
    assert jackpot(faces=4)["faces"] == 4
    assert jackpot(faces=1)["likely_on"] > jackpot()["likely_on"]
