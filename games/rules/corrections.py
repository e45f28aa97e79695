"""These rules work out what a correction means for the players' cards."""

from collections.abc import Sequence

from games.rules.record import Calling, Entry, Record, replay


def records_around_correction(log: Sequence[Entry], calling: Calling) -> list[Record]:
    """Return the record before the last run of corrections, and after each correction in it."""
    end = max(place for place, entry in enumerate(log) if entry.action != "call") + 1
    start = end
    while start and log[start - 1].action != "call":
        start -= 1
    return [calling.record(replay(log[:length])) for length in range(start, end + 1)]


def to_daub_and_undaub(records: Sequence[Record], now: Record) -> tuple[list[int], list[int]]:
    """Return the numbers to daub and those to undaub, each in ascending order.

    A player may have followed any of `records`, so every number on which they differ is named.
    """
    called = [record.covered for record in records]
    changed = set.union(*called) - set.intersection(*called)
    return sorted(changed.intersection(now.covered)), sorted(changed.difference(now.covered))
