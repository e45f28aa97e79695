"""Putting figures and names into sentences."""

from collections.abc import Sequence


def listed(names: Sequence[str]) -> str:
    """As a sentence has them: "A, B and C"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
