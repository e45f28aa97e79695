"""The roster knows which screens follow the hall in any web process, and which dropped off."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

# A reload, or a move to another web process, is not a loss.
GRACE = timedelta(seconds=5)
REPORT_LASTS = timedelta(seconds=10)
LOSS_REMEMBERED = timedelta(hours=4)
MOST_LOSSES = 500
# The name that every caller's console gives. It is no monitor, so it is reported apart.
CONSOLE = "caller-console"


class Station(NamedTuple):
    """This is what a signed-in browser says that it shows, and to whom. It is only for display."""

    page: str
    staff_id: str
    address: str


@dataclass(frozen=True)
class LostScreen:
    name: str
    lost_at: datetime


@dataclass(frozen=True)
class Screens:
    """This sums up the screens.

    `connected` counts every socket, and `named` lists those that gave `?screen=`.
    """

    connected: int = 0
    named: tuple[str, ...] = ()
    lost: tuple[LostScreen, ...] = ()
    console_lost_at: datetime | None = None
    stations: frozenset[Station] = frozenset()


@dataclass(frozen=True)
class _Report:
    at: datetime
    count: int
    names: frozenset[str]
    stations: frozenset[Station]


class Roster:
    def __init__(self) -> None:
        self._reports: dict[str, _Report] = {}
        self._last_seen: dict[str, datetime] = {}

    def report(
        self,
        process: str,
        count: int,
        names: list[str],
        now: datetime,
        stations: Iterable[Station] = (),
    ) -> None:
        self._reports[process] = _Report(now, count, frozenset(names), frozenset(stations))
        for name in names:
            self.saw(name, now)

    def saw(self, name: str, now: datetime) -> None:
        self._last_seen[name] = now

    def forget(self, name: str) -> None:
        self._last_seen.pop(name, None)

    def screens(self, now: datetime) -> Screens:
        self._reports = {
            process: report
            for process, report in self._reports.items()
            if now - report.at < REPORT_LASTS
        }
        named = {name for report in self._reports.values() for name in report.names}
        gone = sorted(
            ((at, name) for name, at in self._last_seen.items() if name not in named), reverse=True
        )
        for place, (at, name) in enumerate(gone):
            if place >= MOST_LOSSES or now - at > LOSS_REMEMBERED:
                self.forget(name)
        lost = {name: at for at, name in gone if name in self._last_seen and now - at >= GRACE}
        console_lost_at = lost.pop(CONSOLE, None)
        return Screens(
            connected=sum(report.count for report in self._reports.values()),
            named=tuple(sorted(named - {CONSOLE})),
            lost=tuple(LostScreen(name, at) for name, at in lost.items()),
            console_lost_at=console_lost_at,
            stations=frozenset().union(*(report.stations for report in self._reports.values())),
        )
