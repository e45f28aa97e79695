"""These rules say what makes a face valid, how it is stored, and whether it has won."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.rules.patterns import CENTRE, CENTRE_BIT

# A face is 25 squares by row. The centre is (), and a Dual Dab square holds two numbers.
Squares = tuple[tuple[int, ...], ...]

LETTERS = "BINGO"
COLUMNS = tuple(range(15 * column + 1, 15 * column + 16) for column in range(5))
NUMBERED = tuple(square for square in range(25) if square != CENTRE)
MAX_FACE_NUMBER = 999_999_999

# Every unpacked face shares these tuples, which keeps a large perm small in memory.
_SINGLES = tuple((number,) for number in range(256))


@dataclass(frozen=True, slots=True)
class Verdict:
    completed_on: int | None  # The call that first covered some way. 0 if free numbers did.
    way: int  # That way, or the nearest one.
    covered: int  # Every daubed square, with the centre.
    missing: int  # The squares of `way` still to come.


def check_face(
    squares: Squares,
    ways: Sequence[int],
    calls: Sequence[int],
    free: Mapping[int, int] | None = None,
) -> Verdict:
    """Find the call on which a face first completed a way, or else the way that it is nearest.

    `free` maps each free number to the call that covered it.
    """
    bits = {number: 1 << square for square, held in enumerate(squares) for number in held}
    marks: Iterable[tuple[int, int]] = enumerate(calls, start=1)
    if free:
        marks = sorted([*marks, *((call, ball) for ball, call in free.items())])
    covered = CENTRE_BIT
    daubs = []
    for call, ball in marks:
        if ball in bits:
            covered |= bits[ball]
            daubs.append((call, covered))
    blank = ~covered
    complete = [way for way in ways if not way & blank]
    if complete:
        for call, so_far in daubs:
            for way in complete:
                if not way & ~so_far:
                    return Verdict(call, way, covered, 0)
    nearest = min(ways, key=lambda way: (way & blank).bit_count())
    return Verdict(None, nearest, covered, nearest & blank)


def face_fault(squares: Squares) -> str | None:
    """Say why this is not a bingo face, in words that follow "face 18005 …", or return None."""
    if len(squares) != 25:
        return f"has {len(squares)} squares, not 25"
    if squares[CENTRE]:
        return "has a number in the free centre"
    each = len(squares[0])
    seen: set[int] = set()
    for square in NUMBERED:
        held, column = squares[square], COLUMNS[square % 5]
        if len(held) != each or not 0 < each < 3:
            return _count_fault(square, len(held))
        for number in held:
            if number not in column:
                letter = LETTERS[square % 5]
                return f"has {number} under {letter}, which takes {column[0]} to {column[-1]}"
            if number in seen:
                return f"has {number} twice"
            seen.add(number)
    return None


def _count_fault(square: int, count: int) -> str:
    place = f"under {LETTERS[square % 5]} in row {square // 5 + 1}"
    if count == 0:
        return f"has no number {place}"
    if count > 2:
        return f"has {count} numbers in the square {place}"
    return f"mixes single and Dual Dab squares, {place}"


def pack(squares: Squares) -> bytes:
    """Pack a face as a byte for each number, by row: 24 bytes, or 48 for Dual Dab."""
    return bytes([number for held in squares for number in held])


def unpack(packed: bytes) -> Squares:
    packed = bytes(packed)  # PostgreSQL hands back a memoryview.
    held: list[tuple[int, ...]]
    if len(packed) == 24:
        held = [_SINGLES[number] for number in packed]
    elif len(packed) == 48:
        held = list(zip(packed[::2], packed[1::2], strict=True))
    else:
        raise ValueError(f"A packed face is 24 or 48 bytes, not {len(packed)}.")
    held.insert(CENTRE, ())
    return tuple(held)


def face_rows(squares: Squares) -> list[list[str]]:
    """Return five rows of five labels as they are printed, such as "7", "1/6" or "FREE"."""
    labels = ["/".join(map(str, held)) or "FREE" for held in squares]
    return [labels[start : start + 5] for start in range(0, 25, 5)]


def generate_faces(count: int, *, dual: bool = False, rng: Random) -> list[Squares]:
    """Return random faces.

    No two have the same numbers, because those would always tie on a full card.
    """
    faces: dict[bytes, Squares] = {}
    while len(faces) < count:
        face = _random_face(dual, rng)
        faces.setdefault(bytes(sorted(pack(face))), face)
    return list(faces.values())


def _random_face(dual: bool, rng: Random) -> Squares:
    drawn = [rng.sample(column, 10 if dual else 5) for column in COLUMNS]
    held: list[tuple[int, ...]]
    if dual:
        held = [tuple(sorted(column[row::5])) for row in range(5) for column in drawn]
    else:
        held = [_SINGLES[column[row]] for row in range(5) for column in drawn]
    held[CENTRE] = ()
    return tuple(held)
