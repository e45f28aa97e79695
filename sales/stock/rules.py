"""These rules do arithmetic on runs of numbered paper.

A run is a pair of its first and last numbers, and includes both.
"""

from collections.abc import Iterable, Sequence

Run = tuple[int, int]


def merged(runs: Iterable[Sequence[int]]) -> list[Run]:
    """Return the same numbers, in order, in as few runs as possible."""
    found: list[Run] = []
    for first, last in sorted(map(tuple, runs)):
        if found and first <= found[-1][1] + 1:
            found[-1] = (found[-1][0], max(last, found[-1][1]))
        else:
            found.append((first, last))
    return found


def without(runs: Iterable[Sequence[int]], taken: Iterable[Sequence[int]]) -> list[Run]:
    left = merged(runs)
    for start, end in merged(taken):
        pieces = ((first, min(last, start - 1), max(first, end + 1), last) for first, last in left)
        left = [run for a, b, c, d in pieces for run in ((a, b), (c, d)) if run[0] <= run[1]]
    return left


def shared(ours: Sequence[Sequence[int]], theirs: Iterable[Sequence[int]]) -> list[Run]:
    return without(ours, without(ours, theirs))


def size(runs: Iterable[Sequence[int]]) -> int:
    return sum(last - first + 1 for first, last in runs)


def spelled(runs: Iterable[Sequence[int]]) -> str:
    """Write runs as text, such as “1–40, 55”."""
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def faces_on(run: Run, *, numbers: Run, faces: Run) -> Run:
    """Return the faces on part of a lot.

    If the lot's faces do not divide evenly among its numbers, any might be there, so return all.
    """
    each, over = divmod(size([faces]), size([numbers]))
    if over:
        return faces
    start = faces[0] + (run[0] - numbers[0]) * each
    return start, start + size([run]) * each - 1
