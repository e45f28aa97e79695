"""This module draws the numbers on dealt faces, and keeps a face from coming twice in a game.

A sale can be of 500 faces, and it holds the write lock, so faces are drawn ahead of time. The faces
that a game already has are remembered in memory, because a database index of them would cost a disk
page for each.
"""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from secrets import SystemRandom
from zlib import crc32

from django.db import connection

from games.models import Face, Game, Perm
from sales.accounts.models import DealtFace
from sales.accounts.rules.dealing import SINGLE_FACES, single_face, sorted_numbers

DRAWN_AHEAD = 1_000
MARKS = 2**21

# This pairs a packed face with its `sorted_numbers`.
Drawn = tuple[bytes, bytes]

_drawn_ahead: deque[Drawn] = deque()


def _draw() -> Drawn:
    packed = single_face(SystemRandom().randrange(SINGLE_FACES))
    return packed, sorted_numbers(packed)


def single_faces() -> Iterator[Drawn]:
    """Yield faces from the operating system's secure source, each to one caller only."""
    with suppress(IndexError):
        while True:
            yield _drawn_ahead.popleft()
    while True:
        yield _draw()


def _dealt_from(game_id: int, first: int) -> list[tuple[int, bytes]]:
    """Return each face's number and squares. It is plain SQL, because a sale reads hundreds."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT number, packed FROM {DealtFace._meta.db_table} "
            "WHERE game_id = %s AND number >= %s ORDER BY number",
            [game_id, first],
        )
        return [(number, bytes(packed)) for number, packed in cursor.fetchall()]


class AlreadyDealt:
    """This remembers one game's dealt faces, by setting a bit at the checksum of each.

    Two faces can share a bit. The only cost is that a new face is drawn again.
    """

    def __init__(self, game_id: int) -> None:
        self._game_id = game_id
        self._reading = threading.Lock()
        self._marks = bytearray(MARKS // 8)
        self._last = (0, b"")

    def catch_up(self) -> int:
        """Read what any process has dealt since, and return the last face's number, or 0."""
        with self._reading:
            faces = _dealt_from(self._game_id, self._last[0])
            marks = self._marks
            if self._last[0] and not (faces and faces[0][1] == self._last[1]):
                # A restore or a rollback has taken away what was read.
                faces, marks = _dealt_from(self._game_id, 0), bytearray(MARKS // 8)
            for _, packed in faces:
                mark = crc32(sorted_numbers(packed)) % MARKS
                marks[mark >> 3] |= 1 << (mark & 7)
            self._marks = marks
            self._last = faces[-1] if faces else (0, b"")
            return self._last[0]

    def take(self, source: Iterator[Drawn], count: int, perms: Sequence[Perm]) -> list[bytes]:
        """Return faces that differ from each other, from those already dealt, and from the perms.

        Call `catch_up` first, so that every dealt face is known.
        """
        marks, on_paper = self._marks, [_sorted_faces(perm.id, perm.checksum) for perm in perms]
        faces: dict[bytes, bytes] = {}
        while len(faces) < count:
            packed, like = next(source)
            mark = crc32(like) % MARKS
            if marks[mark >> 3] >> (mark & 7) & 1:
                continue
            for printed in on_paper:
                if like in printed:
                    break
            else:
                faces[like] = packed
        return list(faces.values())


@lru_cache(maxsize=96)
def already_dealt(game_id: int) -> AlreadyDealt:
    return AlreadyDealt(game_id)


# The checksum is in the key because a restore can give an id to another perm.
@lru_cache(maxsize=16)
def _sorted_faces(perm_id: int, _checksum: str) -> frozenset[bytes]:
    rows = Face.objects.filter(perm=perm_id).values_list("packed", flat=True)
    return frozenset(sorted_numbers(bytes(packed)) for packed in rows)


def get_ready_to_deal(session_id: int) -> None:
    """Do a sale's slow work before it takes the write lock.

    This only saves time: a sale is correct without it.
    """
    _drawn_ahead.extend([_draw() for _ in range(DRAWN_AHEAD - len(_drawn_ahead))])
    games = Game.objects.filter(session=session_id, status__in=Game.SELLING)
    for game_id in games.values_list("id", flat=True):
        already_dealt(game_id).catch_up()
    for perm in Perm.objects.filter(game_papers__game__in=games).distinct():
        _sorted_faces(perm.id, perm.checksum)
