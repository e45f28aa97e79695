"""These decorators declare background jobs, and this module finds them by name."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import TypeVar
from zoneinfo import ZoneInfo

from core.discovery import import_from_every_app

F = TypeVar("F", bound=Callable[..., str | None])

AFTER_THE_LAST_SESSION = time(4)
NONE_DUE = "None was due."


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    function: Callable[..., str | None]
    nightly_at: time | None
    erases: bool = False


JOBS: dict[str, Job] = {}


def _declare(title: str, nightly_at: time | None, erases: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        name = function.__name__
        if name in JOBS:
            raise ValueError(f"Two jobs are named {name}.")
        JOBS[name] = Job(name, title, function, nightly_at, erases)
        return function

    return register


def nightly(
    title: str, *, at: time = AFTER_THE_LAST_SESSION, erases: bool = False
) -> Callable[[F], F]:
    """Declare a job that runs once each calendar day, when the hall's clock has passed `at`.

    One that `erases` details past their retention also runs in a restore.
    """
    return _declare(title, at, erases)


def queued(title: str) -> Callable[[F], F]:
    return _declare(title, None)


@cache
def _discover() -> None:
    import_from_every_app("jobs")


def all_jobs() -> dict[str, Job]:
    _discover()
    return JOBS


def latest_night(at: time, now: datetime, zone: ZoneInfo) -> date:
    """Return the latest date on which a job set for `at` fell due.

    Counting in dates means that a skipped or repeated hour cannot skip or repeat a night.
    """
    local = now.astimezone(zone)
    return local.date() if local.time() >= at else local.date() - timedelta(days=1)
