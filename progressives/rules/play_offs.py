"""A play-off is a named session, of one date or of each month, in which a pot must go."""

import calendar
import datetime
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.shapes import Code, Day, Input
from core.words import long_date

Weekday = Annotated[int, Field(ge=0, le=6, description="0 is Monday.")]
WEEKS = ("first", "second", "third", "fourth", "last")
# Weekdays and leap years repeat every 28 years, so these hold every shape of month.
EVERY_MONTH = datetime.date(2001, 1, 1), datetime.date(2028, 12, 31)


class PlayOff(Input):
    session_type: Code
    on: Literal["date", "weekday", "day_of_month"] = Field(
        "date", description="One date; or in each month, a `week`'s weekday or a day."
    )
    date: Day | None = None
    week: Literal["first", "second", "third", "fourth", "last"] | None = None
    weekday: Weekday | None = None
    day_of_month: Annotated[int, Field(ge=1, le=31)] | None = Field(
        None, description="In a shorter month, its last day."
    )

    @model_validator(mode="after")
    def _named_in_one_way(self) -> Self:
        needed = {"week", "weekday"} if self.on == "weekday" else {self.on}
        if self.model_dump(exclude={"session_type", "on"}, exclude_none=True).keys() != needed:
            raise ValueError("A play-off needs a date, a week and weekday, or a day of the month.")
        return self

    def _in_month(self, year: int, month: int) -> datetime.date:
        length = calendar.monthrange(year, month)[1]
        days = [datetime.date(year, month, day) for day in range(1, length + 1)]
        if self.week is None:
            return days[: self.day_of_month][-1]
        alike = [day for day in days if day.weekday() == self.weekday]
        return alike[-1 if self.week == "last" else WEEKS.index(self.week)]

    def dates(self, first: datetime.date, last: datetime.date) -> Iterator[datetime.date]:
        """Yield its dates from `first` to `last`, both included."""
        months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
        named = [self.date] if self.date else (self._in_month(n // 12, n % 12 + 1) for n in months)
        return (day for day in named if first <= day <= last)

    def words(self, session: str) -> str:
        """Name it in a sentence. `session` is the name of its type of session."""
        if self.date:
            return f"the {session} session of {long_date(self.date)}"
        if self.weekday is None:
            return f"the {session} session on day {self.day_of_month} of each month"
        weekday = calendar.day_name[self.weekday]
        return f"the {session} session of the {self.week} {weekday} of each month"


@lru_cache(maxsize=1_000)
def _can_share_a_day(one: PlayOff, other: PlayOff) -> bool:
    day = one.date or other.date
    span = (day, day) if day else EVERY_MONTH
    return not set(one.dates(*span)).isdisjoint(other.dates(*span))


def first_clash(play_offs: Sequence[PlayOff]) -> tuple[int, int] | None:
    """Return the numbers, from 1, of two that can fall on one date in different sessions.

    A pot remembers a play-off by its date, so the later of the two would be no MUST GO.
    """
    for (first, one), (second, other) in combinations(enumerate(play_offs, start=1), 2):
        if one.session_type != other.session_type and _can_share_a_day(one, other):
            return first, second
    return None


def latest_reached(
    play_offs: Iterable[PlayOff],
    *,
    since: datetime.date,
    day: datetime.date,
    session_type: str,
    order: Sequence[str],
) -> datetime.date | None:
    """Return the date of the latest play-off from `since` up to this session, if there is one.

    `order` lists the types of session as they come in a day, since Late Night is the next session
    after an Evening that was not held, and Matinee is not.
    """
    so_far = {session_type, *order[: order.index(session_type) if session_type in order else 0]}
    reached = (
        on
        for play_off in play_offs
        for on in play_off.dates(since, day)
        if on < day or play_off.session_type in so_far
    )
    return max(reached, default=None)
