"""Putting figures and names into sentences."""

from collections.abc import Sequence


def listed(names: Sequence[str]) -> str:
    """As a sentence has them: "A, B and C"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def so_many(count: int, name: str) -> str:
    """The sign keeps a count apart from a name such as "6 ON Book"."""
    return f"{count} × {name}" if count > 1 else name
