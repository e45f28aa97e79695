import pytest

from games.plans import GamePlan
from planning.rules.board import break_even
from tests.planning.test_program_checks import findings, paper, part


def tiers(calls):
    listed = [{"within_calls": calls, "amount_cents": 500_00}]
    return {"kind": "tiers", "tiers": listed, "amount_cents": 100_00}


DOUBLE = {"balls": [5], "times": 2}


@pytest.mark.parametrize(
    ("finding", "name", "changes"),
    [
        (("error", "pattern_twice"), "Lightning", {"parts": [part("Full Card")] * 2}),
        (("error", "wilds_in_counted_game"), "Page 1", {"parts": [part(prize=tiers(9))]}),
        (("error", "impossible_tier"), "Bonanza", {"parts": [part("Full Card", tiers(40))]}),
        (
            ("error", "consolation_unknown"),
            "Bonanza",
            {"parts": [part("Full Card", tiers(55), pot="bonanza")]},
        ),
        (("error", "bonus_unfinished"), "Lightning", {"bonuses": [{"balls": [5]}]}),
        (("error", "bonus_unfinished"), "Lightning", {"bonuses": [{"times": 2}]}),
        (("error", "bonus_ball_twice"), "Lightning", {"bonuses": [DOUBLE, DOUBLE]}),
        (("warning", "idle_tier"), "Lightning", {"parts": [part("Full Card", tiers(12))]}),
    ],
)
def test_a_prize_that_cannot_be_played_as_meant_is_found(finding, name, changes):
    assert findings(name, **changes) == [finding]


def test_wilds_that_are_no_calls_can_go_with_tiers():
    assert findings("Page 1", parts=[part(prize=tiers(9))], wilds_free=True) == []


@pytest.mark.parametrize(
    ("prize", "bonuses", "level_bp", "players"),
    [
        (tiers(50), [], 100_00, 500),
        ({"kind": "super_ball", "times_cents": 2_00}, [], 100_00, 76),
        ({"amount_cents": 75_00}, [], 300_00, 225),
        ({"amount_cents": 75_00}, [{"gold_balls": 2, "times": 11}], 100_00, 95),
    ],
)
def test_break_even_allows_for_each_scheme(prize, bonuses, level_bp, players):
    parts = [part(prize=prize)]
    game = GamePlan(code="g", name="G", papers=[paper("sheet")], parts=parts, bonuses=bonuses)
    assert break_even([game], [], {"sheet": 1_00}, {"sheet": level_bp}).players == players
