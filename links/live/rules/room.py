"""A room is one hall's view of a linked game, from which all its screens are worded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from core.words import listed
from links.halls import HOST
from links.play.messages import HallLine, Notice, Report

MOST_NAMED = 3


def halls_named(names: Sequence[str]) -> str:
    """List a few halls by name, and count the rest."""
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} other halls"])


@dataclass(frozen=True)
class Room:
    game_id: int
    game: str
    status: str
    link: str
    hall: int
    connected: bool
    calls: int
    in_hall_cents: int
    had_bingo: bool  # Its own part is closed.
    catching_up: bool  # Its caller must ask about a ball that the room missed.
    notice: Notice | None
    report: Report
    result_at: datetime | None

    @property
    def is_host(self) -> bool:
        return self.hall == HOST

    @property
    def playing(self) -> bool:
        return self.status == "playing"

    @property
    def alone(self) -> bool:
        return bool(self.report.parting and self.report.parting.how == "alone")

    @property
    def hosts_balls(self) -> bool:
        return not (self.is_host or self.alone)

    @property
    def given_up(self) -> bool:
        return self.status in ("skipped", "abandoned")

    @property
    def left_out(self) -> bool:
        line = self.notice and self.notice.hall(self.hall)
        return bool(line and line.standing == "left_out")

    @property
    def heard(self) -> Notice | None:
        """Return the host's notice, for as long as this hall is playing by it."""
        return None if self.report.parting or self.given_up or self.left_out else self.notice

    @property
    def undecided(self) -> bool:
        return bool(self.heard and self.heard.phase == "playing" and not self.heard.result)

    @property
    def others(self) -> list[HallLine]:
        """List the other halls that are still in the game."""
        halls = self.heard.halls if self.heard else ()
        return [each for each in halls if each.number != self.hall and each.standing == "in"]

    @property
    def lost(self) -> list[str]:
        return [each.name for each in self.others if each.lost and each.playing]

    @property
    def paused(self) -> list[str]:
        return [each.name for each in self.others if each.paused and each.playing]

    @property
    def host(self) -> str:
        return self.name_of(HOST)

    def name_of(self, hall: int) -> str:
        line = self.notice and self.notice.hall(hall)
        return line.name if line else "the host" if hall == HOST else f"Hall {hall}"

    def others_among(self, halls: Iterable[int]) -> list[str]:
        return [self.name_of(hall) for hall in halls if hall != self.hall]
