"""This module reads and generates perms, in a child process if they are large.

Seconds of such work in the web process would slow every ball. It imports nothing of Django, so the
child starts at once.
"""

import secrets
from random import Random

from core.sheets.files import SheetError
from core.subprocesses.child import report_progress
from core.subprocesses.launcher import Child, ChildStopped
from games.perms.reader import PermFile, Progress, read_perm
from games.perms.rows import WORKBOOK_SECONDS
from games.rules.faces import generate_faces, pack

# Up to these sizes, the work is over before a child could have started.
SMALL_FILE_BYTES = 50_000
FEW_FACES = 1000


def read(content: bytes, progress: Progress | None = None) -> PermFile:
    if len(content) <= SMALL_FILE_BYTES:
        return read_perm(content, progress)
    try:
        with Child(seconds=2 * WORKBOOK_SECONDS, on_progress=progress) as child:
            answer = child.call(_read, content)
    except ChildStopped:
        raise SheetError("The file took too long to read, or too much memory. Split it.") from None
    if isinstance(answer, SheetError):
        raise answer
    return answer


def _read(content: bytes) -> PermFile | SheetError:
    try:
        return read_perm(content, report_progress)
    except SheetError as error:
        return error


def generate(count: int, dual: bool) -> tuple[bytes, ...]:
    seed = secrets.randbits(256)
    if count <= FEW_FACES:
        return faces_from_seed(count, dual, seed)
    with Child() as child:
        return child.call(faces_from_seed, count, dual, seed)


def faces_from_seed(count: int, dual: bool, seed: int | str) -> tuple[bytes, ...]:
    return tuple(map(pack, generate_faces(count, dual=dual, rng=Random(seed))))
