"""These selectors read perms, faces and patterns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from core.audit.models import AuditEntry
from core.errors import NotFound, Refusal, find, found
from core.searching import plain
from games.models.paper import Face, Pattern, Perm
from games.perms.reader import checksum
from games.rules.faces import MAX_FACE_NUMBER, Squares, unpack


def get_perm(perm_id: int) -> Perm:
    return find(Perm.objects.all(), "such perm", id=perm_id)


def perm_named(name: str) -> Perm:
    """Find a perm by name. Case and accents matter only where they alone tell two perms apart."""
    wanted = name.strip()
    alike = [perm for perm in Perm.objects.all() if plain(perm.name) == plain(wanted)]
    exact = [perm for perm in alike if perm.name.casefold() == wanted.casefold()]
    return found(exact or alike, f"perm “{name}”")


def face_squares(perm_id: int, number: int) -> Squares | None:
    if 0 <= number <= MAX_FACE_NUMBER:
        rows = Face.objects.filter(perm_id=perm_id, number=number)
        if (packed := rows.values_list("packed", flat=True).first()) is not None:
            return unpack(bytes(packed))
    return None


def get_face(perm: Perm, number: int) -> Squares:
    squares = face_squares(perm.id, number)
    if squares is None:
        raise NotFound(
            "no_such_face",
            f"{perm.name} has no face {number}. "
            f"Its faces run from {perm.first_number} to {perm.last_number}.",
        )
    return squares


def faces_from(perm: Perm, first_number: int, count: int) -> dict[int, Squares]:
    rows = perm.faces.filter(number__gte=first_number).order_by("number")[:count]
    return {number: unpack(bytes(face)) for number, face in rows.values_list("number", "packed")}


@dataclass(frozen=True)
class FaceWindow:
    faces: dict[int, Squares]
    earlier: int | None  # Where the window before this one starts.
    later: int | None


def face_window(perm: Perm, number: int, size: int) -> FaceWindow:
    """Return up to `size` faces from a number on, allowing for gaps in a perm's numbers."""
    number = min(number, perm.last_number)
    faces = faces_from(perm, number, size + 1)
    before = perm.faces.filter(number__lt=number).order_by("-number")[:size]
    return FaceWindow(
        later=faces.popitem()[0] if len(faces) > size else None,
        earlier=min(before.values_list("number", flat=True), default=None),
        faces=faces,
    )


def faces_of(perm_id: int) -> dict[int, Squares]:
    """Return a perm's faces by number. The dictionary is cached and shared, so do not change it."""
    return _checked_faces(perm_id, get_perm(perm_id).checksum)


# The checksum is in the key because a restore, or a removal, can give an id to another perm.
@lru_cache(maxsize=8)
def _checked_faces(perm_id: int, expected: str) -> dict[int, Squares]:
    packed = _packed_faces(perm_id)
    if checksum(packed) != expected:
        raise Refusal("perm_altered", f"{_altered(get_perm(perm_id))} Restore a backup.")
    return {number: unpack(face) for number, face in packed}


def perm_faults() -> Iterator[str]:
    """Yield a sentence for each perm whose faces are not the ones that were added."""
    for perm in Perm.objects.all():
        entry = AuditEntry.objects.filter(number=perm.audit_number).first()
        found = checksum(_packed_faces(perm.id))
        if found != perm.checksum or entry is None or found not in str(entry.facts):
            yield _altered(perm)


def _packed_faces(perm_id: int) -> list[tuple[int, bytes]]:
    rows = Face.objects.filter(perm_id=perm_id).order_by("number").values_list("number", "packed")
    return [(number, bytes(packed)) for number, packed in rows]


def _altered(perm: Perm) -> str:
    return f"The faces of perm “{perm.name}” have been altered: its checksum does not match."


def get_pattern(pattern_id: int) -> Pattern:
    return find(Pattern.objects.all(), "such pattern", id=pattern_id)


def pattern_ways(names: Iterable[str]) -> dict[str, tuple[int, ...]]:
    """Return the ways of each named pattern, and refuse a name that the hall does not have."""
    wanted = set(names)
    found = {pattern.name: pattern.ways for pattern in Pattern.objects.filter(name__in=wanted)}
    if unknown := wanted - found.keys():
        name = min(unknown)
        raise NotFound("not_found", f"There is no pattern “{name}”. Draw it, or choose another.")
    return found
