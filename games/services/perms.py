"""These services add and remove perms.

Reading, generating and storing faces are slow, so all of that comes before the command.
"""

import hashlib
import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import ProtectedError, QuerySet

from core import clock
from core.commands import command, current, note
from core.errors import BadInput, Refusal, TooLarge
from core.naming import require_room
from core.prepared import ROWS_A_STATEMENT, insert_values
from core.sheets.files import SheetError
from core.unaudited import light_write
from games.models.paper import Face, Perm
from games.perms import large
from games.perms.reader import PermFile, Progress, checksum
from games.perms.rows import MAX_FACES, check_size
from games.rules.faces import MAX_FACE_NUMBER
from games.selectors.paper import get_perm
from games.services.names import new_name, refuse_if_in_a_program
from hall.staff.models import Staff

MAX_PERMS = 200
_CUT_SHORT_AFTER = timedelta(hours=1)
# Only a sample has a seed, and it is loaded before any play.
_seeded = lru_cache(maxsize=4)(large.faces_from_seed)
_last_read: dict[bytes, PermFile] = {}


def refuse_if_too_large(size: int) -> None:
    try:
        check_size(size)
    except SheetError as error:
        raise TooLarge("too_large", str(error), fields={"file": str(error)}) from error


def read_file(content: bytes, progress: Progress | None = None) -> PermFile:
    """Read a perm file.

    The last one is remembered, so that an import does not repeat its preview's work.
    """
    refuse_if_too_large(len(content))
    key = hashlib.sha256(content).digest()
    try:
        read = _last_read.get(key) or large.read(content, progress)
    except SheetError as error:
        message = f"{error} Nothing was imported."
        raise BadInput("bad_perm_file", message, line=error.line) from error
    _last_read.clear()
    _last_read[key] = read
    return read


def import_perm(*, actor: Staff | None, name: str, content: bytes) -> Perm:
    return add_faces(actor=actor, name=name, faces=read_file(content).faces, generated=False)


def add_faces(*, actor: Staff | None, name: str, faces: dict[int, bytes], generated: bool) -> Perm:
    """Add a perm from faces that have already been checked and packed.

    They are stored a few at a time, under a perm that nobody sees until its command finishes it.
    """
    _free_name(name)
    ordered = sorted(faces.items())
    facts = {
        "dual": len(ordered[0][1]) == 48,
        "face_count": len(ordered),
        "first_number": ordered[0][0],
        "last_number": ordered[-1][0],
        "checksum": checksum(ordered),
        "generated": generated,
    }
    _discard(Perm.with_unfinished.filter(added_at__lt=clock.now() - _CUT_SHORT_AFTER))
    with light_write():
        perm = Perm.with_unfinished.create(
            name=secrets.token_hex(16), added_at=clock.now(), audit_number=0, **facts
        )
    try:
        _insert_faces(perm.id, ordered)
        return _finish(actor=actor, perm=perm, name=name, facts=facts)
    except Refusal:
        _discard(Perm.with_unfinished.filter(id=perm.id))
        raise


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
    drawn = large.generate(count, dual) if seed is None else _seeded(count, dual, seed)
    faces = dict(enumerate(drawn, start=first_number))
    return add_faces(actor=actor, name=name, faces=faces, generated=True)


@command("perm.added")
def _finish(*, actor: Staff | None, perm: Perm, name: str, facts: dict[str, Any]) -> Perm:
    perm.name, perm.added_at, perm.audit_number = _free_name(name), clock.now(), current().number
    perm.save(force_update=True)
    note(name=perm.name, **facts)
    return perm


def _free_name(name: str) -> str:
    name = new_name(name, "perm", Perm.objects.values_list("name", flat=True))
    require_room(Perm.objects.count(), MAX_PERMS, "perms")
    return name


def _insert_faces(perm_id: int, faces: list[tuple[int, bytes]]) -> None:
    """Insert a few faces at a time, so that the write lock is never held for long."""
    for start in range(0, len(faces), ROWS_A_STATEMENT):
        rows = [(perm_id, *face) for face in faces[start : start + ROWS_A_STATEMENT]]
        with light_write():
            insert_values(Face, ("perm", "number", "packed"), rows)
        if not connection.in_atomic_block:
            time.sleep(0.001)  # This lets a ball that is waiting take the lock.


def _discard(unfinished: QuerySet[Perm]) -> None:
    with light_write():
        unfinished.filter(audit_number=0).delete()


@command("perm.removed")
def remove_perm(*, actor: Staff | None, perm_id: int) -> None:
    perm = get_perm(perm_id)
    refuse_if_in_a_program(
        perm.name, lambda game: [paper.perm for paper in game.papers if paper.perm]
    )
    note(name=perm.name, checksum=perm.checksum)
    try:
        perm.delete()
    except ProtectedError as error:
        message = f"{perm.name} has been played or printed, so it is kept with the records."
        raise Refusal("in_use", message) from error
