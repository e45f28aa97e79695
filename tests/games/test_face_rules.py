from random import Random

import pytest

from games.pattern_library import LIBRARY
from games.rules.faces import check_face, face_fault, generate_faces, pack, unpack
from games.rules.patterns import squares, ways

# B holds 1 to 5 from the top, I holds 16 to 20, and so on.
FACE = tuple(() if at == 12 else (at % 5 * 15 + at // 5 + 1,) for at in range(25))
ONE_LINE = ways(LIBRARY["One Line"])


def changed(square, held):
    return (*FACE[:square], held, *FACE[square + 1 :])


def test_a_face_completes_on_the_call_of_its_first_way():
    verdict = check_face(FACE, ONE_LINE, [1, 16, 31, 46, 3, 18, 48, 75, 63, 61])
    assert (verdict.completed_on, squares(verdict.way)) == (9, [10, 11, 12, 13, 14])
    assert (squares(verdict.covered), verdict.missing) == ([0, 1, 2, 3, 4, 10, 11, 12, 13, 14], 0)


def test_an_incomplete_face_shows_its_nearest_way():
    verdict = check_face(FACE, ONE_LINE, [1, 2, 3, 5])
    assert (verdict.completed_on, squares(verdict.missing)) == (None, [15])


def test_either_dual_dab_number_covers_the_square():
    dual = tuple(held and (held[0], held[0] + 5) for held in FACE)
    assert check_face(dual, ONE_LINE, [1, 6, 7, 3, 9, 5]).completed_on == 6


@pytest.mark.parametrize(
    ("face", "fault"),
    [
        (FACE, None),
        (changed(0, (44,)), "has 44 under B, which takes 1 to 15"),
        (changed(5, (1,)), "has 1 twice"),
        (changed(6, ()), "has no number under I in row 2"),
        (changed(6, (17, 29)), "mixes single and Dual Dab squares, under I in row 2"),
        (changed(12, (40,)), "has a number in the free centre"),
        (FACE[:24], "has 24 squares, not 25"),
    ],
)
def test_faults(face, fault):
    assert face_fault(face) == fault


@pytest.mark.parametrize("dual", [False, True])
def test_generated_faces_are_valid_and_survive_packing(dual):
    faces = generate_faces(200, dual=dual, rng=Random(3))
    assert {face_fault(face) for face in faces} == {None}
    assert {len(pack(face)) for face in faces} == {48 if dual else 24}
    assert [unpack(pack(face)) for face in faces] == faces


def test_a_face_drawn_twice_is_kept_once():
    class Stutter(Random):
        """Draws its first face again."""

        columns = 0

        def sample(self, population, k):
            if self.columns in (0, 5):
                self.seed(1)
            self.columns += 1
            return super().sample(population, k)

    assert len(set(generate_faces(3, rng=Stutter()))) == 3
