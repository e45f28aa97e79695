"""These services add and remove perms.

Reading a file and generating faces are slow, so both happen outside the write lock.
"""

import hashlib
import secrets
from functools import lru_cache
from random import Random
from typing import Any

from django.db import connection
from django.db.models import ProtectedError

from core import clock
from core.commands import command, current, note
from core.errors import BadInput, Refusal, TooLarge
from core.naming import require_room
from games.models.paper import Face, Perm
from games.perms.reader import PermFile, Progress, checksum, read_perm
from games.perms.rows import MAX_FACES, PermFileError, check_size
from games.rules.faces import MAX_FACE_NUMBER, generate_faces, pack
from games.selectors.paper import get_perm
from games.services.names import new_name, refuse_if_in_a_program
from hall.staff.models import Staff

MAX_PERMS = 200
_FACES_A_STATEMENT = 450  # Keeps under the 999 values that older SQLite takes.
_last_read: dict[bytes, PermFile] = {}


def refuse_if_too_large(size: int) -> None:
    try:
        check_size(size)
    except PermFileError as error:
        raise TooLarge("too_large", str(error), fields={"file": str(error)}) from error


def read_file(content: bytes, progress: Progress | None = None) -> PermFile:
    """Read a perm file.

    The last one is remembered, so that an import does not repeat its preview's work.
    """
    refuse_if_too_large(len(content))
    key = hashlib.sha256(content).digest()
    try:
        read = _last_read.get(key) or read_perm(content, progress)
    except PermFileError as error:
        message = f"{error} Nothing was imported."
        raise BadInput("bad_perm_file", message, line=error.line) from error
    _last_read.clear()
    _last_read[key] = read
    return read


def import_perm(
    *, actor: Staff | None, name: str, content: bytes, progress: Progress | None = None
) -> Perm:
    faces = read_file(content, progress).faces
    return add_faces(actor=actor, name=name, faces=faces, generated=False)


def add_faces(*, actor: Staff | None, name: str, faces: dict[int, bytes], generated: bool) -> Perm:
    """Add a perm from faces that have already been checked and packed."""
    return _add_perm(actor=actor, name=name, **_perm_fields(faces), generated=generated)


def generate_perm(
    *,
    actor: Staff | None,
    name: str,
    count: int,
    dual: bool = False,
    first_number: int = 1,
    seed: int | str | None = None,
) -> Perm:
    if not 1 <= count <= MAX_FACES:
        raise BadInput.at("count", f"A perm holds from 1 to {MAX_FACES:,} faces.")
    if not 0 <= first_number <= MAX_FACE_NUMBER - count + 1:
        raise BadInput.at("first_number", "Face numbers have at most nine digits.")
    drawn = _generated(count, dual, secrets.randbits(256) if seed is None else seed)
    faces = dict(enumerate(drawn, start=first_number))
    return add_faces(actor=actor, name=name, faces=faces, generated=True)


@lru_cache(maxsize=4)
def _generated(count: int, dual: bool, seed: int | str) -> tuple[bytes, ...]:
    return tuple(map(pack, generate_faces(count, dual=dual, rng=Random(seed))))


def _perm_fields(faces: dict[int, bytes]) -> dict[str, Any]:
    ordered = sorted(faces.items())
    return {
        "values": [value for face in ordered for value in face],
        "dual": len(ordered[0][1]) == 48,
        "face_count": len(ordered),
        "first_number": ordered[0][0],
        "last_number": ordered[-1][0],
        "checksum": checksum(ordered),
    }


@command("perm.added")
def _add_perm(*, actor: Staff | None, name: str, values: list[Any], **facts: Any) -> Perm:
    name = new_name(name, "perm", Perm.objects.values_list("name", flat=True))
    require_room(Perm.objects.count(), MAX_PERMS, "perms")
    perm = Perm.objects.create(
        name=name, added_at=clock.now(), audit_number=current().number, **facts
    )
    _insert_faces(perm.id, values)
    note(name=name, **facts)
    return perm


def _insert_faces(perm_id: int, values: list[Any]) -> None:
    """Insert faces in plain SQL, because a model for each would hold the write lock far longer."""
    insert = f"INSERT INTO {Face._meta.db_table} (perm_id, number, packed) VALUES "
    with connection.cursor() as cursor:
        for start in range(0, len(values), 2 * _FACES_A_STATEMENT):
            some = values[start : start + 2 * _FACES_A_STATEMENT]
            cursor.execute(insert + ",".join([f"({perm_id:d},%s,%s)"] * (len(some) // 2)), some)


@command("perm.removed")
def remove_perm(*, actor: Staff | None, perm_id: int) -> None:
    perm = get_perm(perm_id)
    refuse_if_in_a_program(perm.name, lambda game: [paper.perm for paper in game.papers])
    note(name=perm.name, checksum=perm.checksum)
    try:
        perm.delete()
    except ProtectedError as error:
        message = f"{perm.name} has been played or printed, so it is kept with the records."
        raise Refusal("in_use", message) from error
