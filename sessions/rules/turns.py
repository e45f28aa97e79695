"""These rules say on which days a charity's turn comes round."""

from datetime import date
from math import gcd
from typing import NamedTuple


class Turn(NamedTuple):
    """A turn is first taken on `starts_on`, and again on that day of the week every so often."""

    starts_on: date
    every_weeks: int

    def falls_on(self, day: date) -> bool:
        return day >= self.starts_on and (day - self.starts_on).days % (7 * self.every_weeks) == 0

    def meets(self, other: "Turn") -> bool:
        """Say whether the two will ever fall on the same day."""
        apart = (self.starts_on - other.starts_on).days
        return apart % (7 * gcd(self.every_weeks, other.every_weeks)) == 0

    def words(self) -> str:
        weekday = f"{self.starts_on:%A}"
        return (
            f"Every {weekday}"
            if self.every_weeks == 1
            else f"{weekday}, every {self.every_weeks} weeks"
        )
