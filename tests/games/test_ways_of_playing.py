"""Free numbers and unused columns: the record, a face's verdict and the odds."""

from math import comb
from random import Random

import pytest

from games.rules.faces import check_face, generate_faces
from games.rules.free_numbers import FREE_NUMBERS
from games.rules.odds import chance_within
from games.rules.part_terms import fewest_calls, most_calls
from games.rules.patterns import mask_of
from games.rules.record import BALLS, Calling
from games.rules.room_odds import chance_of_a_winner, chance_of_one_face

CORNERS = (mask_of("X...X" + "." * 15 + "X...X"),)
ROWS = tuple(0b11111 << 5 * row for row in range(5))
FULL = (2**25 - 1,)


def random_calling(rng):
    return Calling(
        wild_ball=rng.choice([None, 2, 3]),
        wilds_free=rng.random() < 0.5,
        free_numbers=rng.choice([None, *FREE_NUMBERS.by_key]),
        letters=rng.choice(["BINGO", "BO", "BIGO"]),
        day=rng.randint(1, 31),
    )


def test_a_face_completes_on_the_call_that_first_covers_it_however_the_game_is_called():
    rng = Random(1)
    for face in generate_faces(150, rng=rng):
        calling, order = random_calling(rng), rng.sample(BALLS, 75)
        whole = calling.record(order)
        assert not calling.to_come(whole.calls)
        assert len(set(whole.calls)) + len(whole.free) == len(whole.covered)
        corners = {face[square][0] for square in (0, 4, 20, 24)}
        records = (calling.record(order[:length]) for length in range(76))
        first = next(record for record in records if corners <= record.covered)
        call = check_face(
            face, CORNERS, whole.calls, calling.free_by_call(whole.calls)
        ).completed_on
        # Wilds that are calls arrive together, and any of them may be the one.
        assert len(first.calls) - len(first.wilds) <= call <= len(first.calls)
        assert call >= fewest_calls(CORNERS, calling)


def test_a_dead_ball_neither_decides_the_free_numbers_nor_counts_towards_the_wild():
    calling = Calling(wild_ball=2, free_numbers="first_ball_parity", letters="BO")
    record = calling.record([20, 3, 5, 4, 14])
    assert (record.calls, record.dead) == ((3, 4, 14, 64, 74), (20, 5, 14))
    assert calling.terms(record.calls) == ["Odd numbers are free", "Only B and O are called"]


def test_a_game_has_only_so_many_calls():
    assert most_calls(Calling(free_numbers="date_parity")) == 37
    assert most_calls(Calling(letters="BO")) == 30


def test_odds_with_free_numbers_and_unused_columns():
    assert chance_of_one_face(ROWS, 30, False, Calling()) == pytest.approx(chance_within(ROWS, 30))
    two_columns = chance_of_one_face(CORNERS, 10, False, Calling(letters="BO"))
    assert two_columns == pytest.approx(comb(26, 6) / comb(30, 10))
    assert chance_of_one_face(FULL, 38, False, Calling(free_numbers="even")) == 1
    # With no ball at all, the four corners must all be odd: 8 of B's 15 are, and 8 of O's.
    odd = Calling(free_numbers="odd")
    assert chance_of_one_face(CORNERS, 0, False, odd) == pytest.approx((8 * 7 / 15 / 14) ** 2)
    alone = chance_of_one_face(ROWS, 6, False, odd)
    assert chance_of_a_winner(ROWS, 6, 1, False, odd) == pytest.approx(alone, rel=1e-4)
    assert chance_of_a_winner(ROWS, 2, 12, False, odd, 2) < chance_of_a_winner(
        ROWS, 2, 12, False, odd
    )
