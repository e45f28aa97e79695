from collections import Counter
from random import Random

from django.db import transaction

from games.rules.faces import face_fault, unpack
from sales.accounts.models import DealtFace
from sales.accounts.rules.dealing import (
    FIRST_NUMBER,
    SINGLE_FACES,
    next_numbers,
    single_face,
    sorted_numbers,
)
from sales.accounts.services import deck
from tests.support.players import new_player


def test_every_lot_is_a_face_and_every_number_is_as_likely_in_its_squares():
    dice = Random(1)
    lots = [0, SINGLE_FACES - 1, *(dice.randrange(SINGLE_FACES) for _ in range(6_000))]
    faces = [single_face(lot) for lot in lots]
    assert not any(face_fault(unpack(face)) for face in faces)
    seen = Counter(place for face in faces for place in enumerate(face))
    assert len(seen) == 24 * 15
    assert 320 < min(seen.values()) <= max(seen.values()) < 480


def test_numbers_step_over_the_paper():
    assert next_numbers(0, 2, [(1, 9_000)]) == [FIRST_NUMBER, FIRST_NUMBER + 1]
    assert next_numbers(10, 5, [(16, 20), (1, 5), (13, 14), (18, 30)]) == [11, 12, 15, 31, 32]
    assert next_numbers(10, 2, [(50, 60)]) == [11, 12]


def test_faces_are_still_unalike_after_dealt_ones_have_been_taken_away(hall, monkeypatch):
    hall.open()
    player = new_player(hall)
    player.buy()
    with transaction.atomic():
        for _ in range(3):
            player.buy("Bonanza")
        transaction.set_rollback(True)
    first, second = single_face(10**20), single_face(10**25)
    rigged = ((each, sorted_numbers(each)) for each in (first, first, second))
    monkeypatch.setattr(deck, "single_faces", lambda: rigged)
    player.buy("Bonanza")
    player.buy("Bonanza")
    dealt = DealtFace.objects.filter(game__name="Bonanza")
    assert [(face.number, bytes(face.packed)) for face in dealt] == [
        (FIRST_NUMBER, first),
        (FIRST_NUMBER + 1, second),
    ]
