from random import Random

from games.rules.faces import generate_faces
from turbo.rules import LINES, judge

ROWS = [[row * 5 + column for column in range(5)] for row in range(5)]
EVERY_LINE = [*ROWS, *map(list, zip(*ROWS, strict=True)), [0, 6, 12, 18, 24], [4, 8, 12, 16, 20]]


def test_a_line_is_a_row_a_column_or_a_diagonal():
    assert sorted(LINES) == sorted(sum(1 << square for square in line) for line in EVERY_LINE)


def test_a_card_wins_only_with_a_shuttered_line_and_no_early_shutter():
    dice, wins = Random(7), 0
    for card in generate_faces(1000, rng=dice):
        calls = dice.sample(range(1, 76), dice.randint(4, 70))
        called = {at for at, held in enumerate(card) if held and held[0] in calls}
        closed = {at for at in range(25) if dice.random() < (0.9 if at in called else 0.02)} - {12}
        due = closed <= called and any(set(line) <= closed | {12} for line in EVERY_LINE)
        assert bool(judge(card, calls, sum(1 << at for at in closed)).line) == due
        wins += due
    assert 100 < wins < 900
