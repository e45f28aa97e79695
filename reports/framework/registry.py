"""This module keeps the list of reports, which register themselves with `@report`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from core.discovery import import_from_every_app
from core.errors import NotFound
from hall.provinces.jurisdictions import ListedIn, every_province
from reports.framework.requests import Filter, ReportRequest
from reports.framework.results import Result

Build = Callable[[ReportRequest], Result]
Dates = Literal["range", "months", "month", "day", "none"]

GROUPS = ("Money", "Games and pots", "Controls", "Charities", "Players", "Audit")


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    summary: str
    build: Build
    group: str
    place: int
    icon: str
    filters: Sequence[Filter]
    dates: Dates
    heavy: bool
    listed_in: ListedIn


REPORTS: dict[str, Report] = {}


def report(
    name: str,
    title: str,
    summary: str,
    *,
    group: str = "Money",
    place: int = 50,
    icon: str = "chart",
    filters: Sequence[Filter] = (),
    dates: Dates = "range",
    heavy: bool = False,
    listed_in: ListedIn = every_province,
) -> Callable[[Build], Build]:
    """Register the function below as a report, at `/reports/<name>/`.

    `place` orders it within its group. With `dates="day"` it takes only a last date, and with
    `"months"` its dates are widened to whole months. A `heavy` report is slow however few its
    dates, so it always runs in a subprocess. `listed_in` keeps it off the list of reports in a
    hall that has no use for it.
    """

    def register(build: Build) -> Build:
        assert name not in REPORTS and group in GROUPS, name
        REPORTS[name] = Report(
            name, title, summary, build, group, place, icon, filters, dates, heavy, listed_in
        )
        return build

    return register


@cache
def _discover() -> None:
    import_from_every_app("catalogue")


def all_reports() -> list[Report]:
    _discover()
    return sorted(REPORTS.values(), key=lambda r: (GROUPS.index(r.group), r.place, r.title))


def get_report(name: str) -> Report:
    _discover()
    if name not in REPORTS:
        names = ", ".join(sorted(REPORTS))
        raise NotFound("not_found", f"There is no such report. The reports are: {names}.")
    return REPORTS[name]
