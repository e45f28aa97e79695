"""A program's timing says on which dates its types of session play it."""

from calendar import monthrange
from datetime import date
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from core.shapes import Day, Input
from core.words import listed, long_date

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
WeekOfMonth = Literal[1, 2, 3, 4, 5, "last"]
WEEK_NAMES: dict[WeekOfMonth, str] = {
    1: "first",
    2: "second",
    3: "third",
    4: "fourth",
    5: "fifth",
    "last": "last",
}


def weeks_of(day: date) -> set[WeekOfMonth]:
    """Return a day's places in its month. March 29, 2027 is the fifth Monday, and the last."""
    number = list(WEEK_NAMES)[(day.day - 1) // 7]
    is_last = day.day + 7 > monthrange(day.year, day.month)[1]
    return {number, "last"} if is_last else {number}


class Timing(Input):
    """A field that is left out sets no limit."""

    starts_on: Day | None = None
    ends_on: Day | None = Field(None, description="The last day on which it is played.")
    weekdays: Annotated[tuple[Weekday, ...], Field(max_length=7)] = ()
    weeks: Annotated[tuple[WeekOfMonth, ...], Field(max_length=6)] = Field(
        (), description="With Monday, 1 and 5 are the first and fifth Mondays of a month."
    )

    # These give equal timings one spelling, in which every day is the same as no limit.
    @field_validator("weekdays")
    @classmethod
    def _days_in_order(cls, days: tuple[Weekday, ...]) -> tuple[Weekday, ...]:
        return () if set(days) == set(WEEKDAYS) else tuple(d for d in WEEKDAYS if d in days)

    @field_validator("weeks")
    @classmethod
    def _weeks_in_order(cls, weeks: tuple[WeekOfMonth, ...]) -> tuple[WeekOfMonth, ...]:
        return () if set(weeks) >= {1, 2, 3, 4, 5} else tuple(w for w in WEEK_NAMES if w in weeks)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.starts_on and self.ends_on and self.ends_on < self.starts_on:
            raise ValueError("The program's last day is before its first.")
        return self

    @property
    def is_one_day(self) -> bool:
        return self.starts_on is not None and self.starts_on == self.ends_on

    def covers(self, day: date) -> bool:
        return (
            (self.starts_on or day) <= day <= (self.ends_on or day)
            and WEEKDAYS[day.weekday()] in (self.weekdays or WEEKDAYS)
            and not weeks_of(day).isdisjoint(self.weeks or WEEK_NAMES)
        )

    @property
    def precedence(self) -> tuple[object, ...]:
        """Rank this among timings that cover the same day. The highest is played."""
        return (
            self.is_one_day,
            bool(self.weeks),
            bool(self.weekdays),
            self.starts_on or date.min,
            self.ends_on is not None,
            -len(self.weekdays),
            -len(self.weeks),
            "last" in self.weeks,
        )

    def ties_with(self, other: "Timing") -> bool:
        """Say whether both could cover a day, with nothing to choose between them."""
        return (
            self.precedence == other.precedence
            and not set(self.weekdays or WEEKDAYS).isdisjoint(other.weekdays or WEEKDAYS)
            and not set(self.weeks or WEEK_NAMES).isdisjoint(other.weeks or WEEK_NAMES)
        )

    def words(self) -> str:
        """Word it, as in "on the first and fifth Mondays of the month, from April 5, 2027"."""
        if self.starts_on and self.is_one_day:
            return f"on {long_date(self.starts_on)} only"
        days = listed([f"{day.title()}s" for day in self.weekdays])
        weeks = listed([WEEK_NAMES[week] for week in self.weeks])
        if weeks:
            days = f"the {weeks} {days or 'of each weekday'} of the month"
        parts = [
            days and f"on {days}",
            self.starts_on and f"from {long_date(self.starts_on)}",
            self.ends_on and f"until {long_date(self.ends_on)}",
        ]
        return ", ".join(part for part in parts if part)
