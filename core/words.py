"""These functions put figures, dates and names into sentences."""

from collections.abc import Sequence
from datetime import date, datetime, time


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """Join names as a sentence does: "A, B and C"."""
    return f" {conjunction} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(count: int, one: str, many: str = "") -> str:
    """Write "1 page" or "1,200 pages". `many` is for a plural that does not just add an s."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def so_many(count: int, name: str) -> str:
    """Write a count and a name. The × keeps the count apart from a name such as "6 ON Book"."""
    return f"{count} × {name}" if count > 1 else name


def shortened(text: str, most: int) -> str:
    """Return the text, ending in an ellipsis if it had to be cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def short_date(day: date) -> str:
    """Write a date as "Mar 1"."""
    return f"{day:%b} {day.day}"


def long_date(day: date) -> str:
    """Write a date as "Mar 1, 2027"."""
    return f"{short_date(day)}, {day.year}"


def short_day(day: date) -> str:
    """Write a date as "Mon Mar 1"."""
    return f"{day:%a} {short_date(day)}"


def spoken_day(day: date) -> str:
    """Write a date as "Monday, March 1"."""
    return f"{day:%A, %B} {day.day}"


def whole_day(day: date) -> str:
    """Write a date as "Monday, March 1, 2027"."""
    return f"{spoken_day(day)}, {day.year}"


def clock_time(local: datetime | time) -> str:
    """Write a time of day as "7:05 PM", which is how every screen and slip shows one."""
    return f"{local.hour % 12 or 12}:{local:%M} {'AM' if local.hour < 12 else 'PM'}"


def date_and_time(local: datetime) -> str:
    """Write a moment as "Mar 1, 2027, 7:05 PM"."""
    return f"{long_date(local)}, {clock_time(local)}"
