"""This module remembers who is at each station, and the robots' pace, until the server stops."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from core import clock

Station = Literal["console", "till", "payouts", "runner", "break-opens", "raffles", "office"]
Pace = Literal["off", "on", "fast"]

# A browser lets a tab in the background report only once a minute.
STAYS_FOR = timedelta(seconds=90)
# A reload is not a departure.
COMES_BACK_WITHIN = timedelta(seconds=5)


@dataclass
class Presence:
    pace: Pace = "on"
    # When somebody last came to a station, or set the pace. A page left open does not count.
    stirred_at: datetime = field(default_factory=clock.now)
    _until: dict[tuple[Station, int], datetime] = field(default_factory=dict)

    def see(self, station: Station, staff_id: int, *, leaving: bool = False) -> None:
        now = clock.now()
        if staff_id not in self.at(station):
            self.stirred_at = now
        self._until[station, staff_id] = now + (COMES_BACK_WITHIN if leaving else STAYS_FOR)

    def set_pace(self, pace: Pace) -> None:
        self.pace, self.stirred_at = pace, clock.now()

    def at(self, *stations: Station) -> list[int]:
        now, seen = clock.now(), self._until.copy()
        return [who for (where, who), until in seen.items() if where in stations and until > now]
