from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import TypeVar
from zoneinfo import ZoneInfo

from hall.web.discovery import import_from_every_app

F = TypeVar("F", bound=Callable[..., str | None])

AFTER_THE_LAST_SESSION = time(4)


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    function: Callable[..., str | None]
    nightly_at: time | None


JOBS: dict[str, Job] = {}


def _declare(title: str, nightly_at: time | None) -> Callable[[F], F]:
    def register(function: F) -> F:
        name = function.__name__
        if name in JOBS:
            raise ValueError(f"Two jobs are named {name}.")
        JOBS[name] = Job(name, title, function, nightly_at)
        return function

    return register


def nightly(title: str, *, at: time = AFTER_THE_LAST_SESSION) -> Callable[[F], F]:
    """Once for each calendar day, as soon as the hall's own clock has passed `at`."""
    return _declare(title, at)


def queued(title: str) -> Callable[[F], F]:
    return _declare(title, None)


@cache
def _discover() -> None:
    import_from_every_app("jobs")


def all_jobs() -> dict[str, Job]:
    _discover()
    return JOBS


def latest_night(at: time, now: datetime, zone: ZoneInfo) -> date:
    """Counting in dates means that a skipped or repeated hour cannot skip or repeat a night."""
    local = now.astimezone(zone)
    return local.date() if local.time() >= at else local.date() - timedelta(days=1)
