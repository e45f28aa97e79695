"""These are a pot's figures, and the facts about a session that its rules depend on."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class PotState:
    """These are a pot's figures between sessions.

    A stepped pot holds what the next session plays for.
    """

    balance_cents: int
    seed_cents: int
    count: int
    capped_on: date | None = None
    capped_sessions: int = 0  # So many have completed its game for the capped prize.
    unwon_sessions: int = 0  # These count towards the next rise, if it takes several.
    unwon_on: date | None = None  # A weekly count was last played for on this day.
    played_off_on: date | None = None  # The pot has gone for the play-off of this date.

    @property
    def sessions_at_cap(self) -> int:
        """A cap date with no tally, such as one from a hall's old books, stands for one session."""
        return max(self.capped_sessions, 1 if self.capped_on else 0)


@dataclass(frozen=True)
class Occasion:
    """This is when a session plays for a pot."""

    day: date
    days_since_cap: int = 0
    play_off_on: date | None = None  # The date of the latest play-off that it has reached.
