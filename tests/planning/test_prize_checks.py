import pytest

from games.plans import GamePlan
from planning.rules.board import break_even
from tests.planning.programs import change_game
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
    found = findings("Page 1", parts=[part(prize=tiers(9))], wilds_free=True)
    assert found == [("warning", "lucky_ball_may_be_dead")]  # The Loonie pot is played on it.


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


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ([("Full Card", 600_00, 1), ("Letter X", 400_00, 1)], "always has Letter X too"),
        ([("One Line", 600_00, 2), ("One Line", 600_00, 1)], "paid in pieces"),
    ],
)
def test_a_win_in_pieces_that_would_slip_under_the_hold_is_refused(hall, parts, reason):
    parts = [
        {"pattern": pattern, "prize": {"amount_cents": cents}, "faces": faces}
        for pattern, cents, faces in parts
    ]
    with pytest.raises(Exception, match=reason):
        change_game(hall, "Lightning", parts=parts)
    change_game(hall, "Lightning", parts=parts[::-1])


def test_a_second_bingo_above_the_first_is_warned_of():
    higher = part(prize={"amount_cents": 10_00}) | {"second_bingo_cents": 10_01}
    assert findings("Lightning", parts=[higher]) == [("warning", "second_bingo_higher")]
