"""Years of random programs: every cent is accounted for, and devices agree with the verifier."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from tests.games.random_programs.playing import Club

PROGRAMS = 24
YEARS_EACH = 2


@pytest.fixture(scope="module")
def clubs():
    """Each slip and each move of a pot is checked against a tally as it is played."""
    clubs = [Club(seed) for seed in range(PROGRAMS)]
    for club in clubs:
        club.play_years(YEARS_EACH)
    return clubs


def test_every_cent_is_accounted_for_under_every_scheme(clubs):
    seen = sum((club.seen for club in clubs), Counter())
    prizes = ("fixed", "share", "tiers", "super_ball", "consolation", "second", "jackpot", "hot")
    assert [each for each in (*prizes, "tie", "must_go") if seen[each] < 50] == []
    assert len({club.jackpot.plan.after_win for club in clubs}) == 4


def test_a_device_daubs_and_says_bingo_as_the_verifier_would(clubs):
    views, expected = zip(*(pair for club in clubs for pair in club.devices), strict=True)
    command = ["node", Path(__file__).with_name("device.js")]
    ran = subprocess.run(
        command, input=json.dumps(views), text=True, stdout=subprocess.PIPE, check=True
    )
    for view, shown, due in zip(views, json.loads(ran.stdout), expected, strict=True):
        assert shown == due, view
    assert 0.1 < sum(each["bingo"] for each in expected) / len(expected) < 0.9
