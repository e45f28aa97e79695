"""What makes two dealt faces the same, and how they are numbered."""

from collections.abc import Iterable

FIRST_NUMBER = 700_001


def likeness(packed: bytes) -> bytes:
    """Faces with the same numbers always tie on a full card, however they are laid out."""
    return bytes(sorted(packed))


def next_number(last: int | None, paper: Iterable[tuple[int, int]]) -> int:
    """It steps over the paper's numbers, so that the caller keys either kind the same way."""
    number = last + 1 if last else FIRST_NUMBER
    for first, final in sorted(paper):
        if first <= number <= final:
            number = final + 1
    return number
