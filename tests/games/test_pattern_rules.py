from fractions import Fraction
from itertools import combinations
from math import comb, sqrt
from random import Random

import pytest
from pydantic import ValidationError

from games.pattern_library import GROUPS, LIBRARY
from games.rules.faces import check_face, generate_faces
from games.rules.odds import as_decimal, chance_within, one_in
from games.rules.patterns import CENTRE_BIT, Drawing, numbers_in, squares, ways
from games.rules.room_odds import even_chance_call


def named(name):
    return ways(LIBRARY[name])


def drawn(*marked):
    return "".join("X" if square in marked else "." for square in range(25))


@pytest.mark.parametrize(
    ("name", "count", "fewest"),
    [
        ("One Line", 12, 4),
        ("Two Lines", 66, 8),
        ("Top 2 Lines", 1, 10),
        ("Letter X", 1, 8),
        ("Letter T", 1, 8),
        ("Roving L", 4, 9),
        ("Inside Square", 1, 8),
        ("Outside Square", 1, 16),
        ("Full Card", 1, 24),
        ("Six Pack", 24, 5),
        ("Crazy 7", 8, 8),
    ],
)
def test_ways_of_known_patterns(name, count, fewest):
    assert (len(named(name)), min(map(numbers_in, named(name)))) == (count, fewest)


def test_the_library_repeats_no_name_and_no_pattern():
    distinct = {frozenset(way | CENTRE_BIT for way in named(name)) for name in LIBRARY}
    assert len(distinct) == len(LIBRARY) == sum(map(len, GROUPS.values())) >= 125


def test_turning_and_mirroring():
    assert [squares(way) for way in ways(Drawing(grids=[drawn(1)], turn=True))] == [
        [1], [9], [23], [15],
    ]  # fmt: skip
    assert [squares(way) for way in ways(Drawing(grids=[drawn(1)], mirror=True))] == [[1], [3]]


def test_a_square_slid_onto_the_free_centre_is_no_way():
    assert len(ways(Drawing(grids=[drawn(0)], slide=True))) == 24


def test_shapes_kept_apart_share_no_square():
    assert {way.bit_count() for way in named("Two Blocks of Four")} == {8}


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ({"grids": []}, "from 1 to 12 grids"),
        ({"grids": ["XX"]}, "25 characters"),
        ({"grids": [drawn(12)]}, "besides the free centre"),
        ({"grids": [drawn(0)], "any_of": 2}, "needs 2 shapes"),
        ({"grids": [drawn(0)], "slide": True, "any_of": 3}, "more than 1,000 ways"),
        ({"grids": [drawn(0)], "slide": True, "any_of": 12}, "more than 1,000 ways"),
        ({"grids": [drawn(0, 1), drawn(1, 2)], "any_of": 2, "apart": True}, "do not fit"),
    ],
)
def test_a_bad_drawing_says_why(drawing, message):
    with pytest.raises(ValidationError, match=message):
        Drawing(**drawing)


def chance_on(ways, call):
    return chance_within(ways, call) - chance_within(ways, call - 1)


def test_odds_match_the_published_figures():
    assert f"{float(chance_on(named('One Line'), 10)):.8f}" == "0.00033478"
    assert f"{float(chance_on(named('Two Lines'), 18)):.8f}" == "0.00003910"
    assert f"{float(chance_within(named('One Line'), 20)):.6f}" == "0.022874"
    assert chance_within(named("Full Card"), 50) == Fraction(comb(50, 24), comb(75, 24))
    assert one_in(chance_within(named("Full Card"), 50)) == "1 in 212,085"


@pytest.mark.parametrize("dual", [False, True])
def test_odds_match_a_count_of_every_draw(dual):
    pattern = ways(Drawing(grids=[drawn(0, 1), drawn(1, 7, 12)]))
    [face] = generate_faces(1, dual=dual, rng=Random(1))
    draws = list(combinations(range(1, 76), 2))
    wins = sum(check_face(face, pattern, calls).missing == 0 for calls in draws)
    assert chance_within(pattern, 2, dual=dual) == Fraction(wins, len(draws))


def test_dual_dab_odds_match_played_games():
    rng = Random(2)
    [face] = generate_faces(1, dual=True, rng=rng)
    games = [check_face(face, named("One Line"), rng.sample(range(1, 76), 20)) for _ in range(4000)]
    expected = float(chance_within(named("One Line"), 20, dual=True))
    won = sum(verdict.missing == 0 for verdict in games) / 4000
    assert abs(won - expected) < 4 * sqrt(expected * (1 - expected) / 4000)


def test_the_ends_of_the_odds():
    assert as_decimal(chance_within(named("Full Card"), 23)) == "0"
    assert as_decimal(chance_within(named("One Line"), 71)) == "1"
    assert as_decimal(chance_within(named("Full Card"), 24)).startswith("0.0000000000000000000387")


def test_a_game_s_usual_length_allows_for_the_shared_draw():
    """Faces taken as independent would fill the B column by call 20, before its balls are out."""
    b_column = sum(1 << 5 * row for row in range(5))

    def chance_by(calls):
        draws = {out: comb(15, out) * comb(60, calls - out) for out in range(16)}
        wins = (n * (1 - (1 - comb(out, 5) / comb(15, 5)) ** 1000) for out, n in draws.items())
        return sum(wins) / comb(75, calls)

    assert chance_by(26) < 0.5 <= chance_by(27)
    assert even_chance_call((b_column,), 1000) == 27
