"""This module lists the hall's offsets from UTC for browsers, whose tables may be out of date."""

from bisect import bisect_left
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from core import clock

# This pairs a moment, in seconds since 1970, with the hall's minutes ahead of UTC from then on.
Offset = tuple[int, int]

YEARS_BACK = 7
WEEK_SECONDS = 7 * 24 * 60 * 60


def utc_offsets(zone: ZoneInfo) -> tuple[Offset, ...]:
    """Return the offsets of the last seven years, this year and the next, oldest first."""
    return _offsets_around(zone, clock.now().year)


def coming_utc_offsets(zone: ZoneInfo) -> list[Offset]:
    """Return the offset in force, and the next one if the clocks are to change."""
    offsets, now = utc_offsets(zone), clock.now().timestamp()
    begun = sum(since <= now for since, _ in offsets)
    return list(offsets[begun - 1 : begun + 1])


@cache
def _offsets_around(zone: ZoneInfo, year: int) -> tuple[Offset, ...]:
    def minutes_at(second: int) -> int:
        offset = datetime.fromtimestamp(second, zone).utcoffset()
        return round(offset.total_seconds() / 60) if offset else 0

    first = int(datetime(year - YEARS_BACK, 1, 1, tzinfo=UTC).timestamp())
    last = int(datetime(year + 2, 1, 1, tzinfo=UTC).timestamp())
    offsets = [(first, minutes_at(first))]
    # zoneinfo does not list a zone's changes, so find each one's week and then its second.
    for start in range(first, last, WEEK_SECONDS):
        if minutes_at(start + WEEK_SECONDS) != offsets[-1][1]:
            week = range(start, start + WEEK_SECONDS + 1)
            change = week[bisect_left(week, True, key=lambda at: minutes_at(at) != offsets[-1][1])]
            offsets.append((change, minutes_at(change)))
    return tuple(offsets)
