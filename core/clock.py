"""This module tells the hall's time. Inside a command it stands still, so that all rows agree.

It is the PC's clock, plus any correction by a manager, for as long as that fits the audit trail.
When it does not, the hall counts on by itself from the last time that it was sure of, so that
nothing lapses and nothing is dated in the past. Nothing here reads the database: `core.timekeeping`
tells it what the audit trail holds.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.utils import timezone
from pydantic import BaseModel

# Time sync may step a clock this far either way.
SLACK = timedelta(minutes=1)
USUAL_CLOSURE = timedelta(days=10)
LONGEST_SEASON = timedelta(days=300)
QUICK_RESTART = timedelta(minutes=15)

Doubt = Literal["behind", "ahead", "corrected", "jumped"]


class Confirmation(BaseModel, frozen=True, ser_json_timedelta="float"):
    """This holds what the latest confirmation of the date settled, as its audit entry has it."""

    confirmed_at: datetime | None = None
    correction: timedelta = timedelta()
    longest_closure: timedelta = USUAL_CLOSURE
    # A confirmed leap may still be a mistake, so it ages no record before `proven_at`.
    leap: timedelta = timedelta()
    proven_at: datetime | None = None

    def unproven(self, moment: datetime) -> timedelta:
        return self.leap if self.proven_at and moment < self.proven_at else timedelta()


@dataclass(frozen=True)
class Reading:
    now: datetime
    doubt: Doubt | None = None

    @property
    def lost(self) -> bool:
        """Say whether the hall has lost the time. After a jump it has not, as it was counting."""
        return self.doubt not in (None, "jumped")


def steady_seconds() -> float:
    """Read a counter that nobody can set, and that runs on while the PC sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


@dataclass(frozen=True)
class KnownTimes:
    """These are the known times that this process checks the PC's clock against."""

    last_entry_at: datetime
    confirmation: Confirmation
    counted_from: datetime
    counted_since: float
    # This says whether the count began at a time that this process trusted, and so is true.
    watched: bool = False

    def count(self) -> datetime:
        return self.counted_from + timedelta(seconds=steady_seconds() - self.counted_since)

    def read(self, on_the_pc: datetime) -> Reading:
        doubt = self._doubt(on_the_pc)
        moment = self.count() if doubt else on_the_pc + self.confirmation.correction
        return Reading(max(moment, self.last_entry_at), doubt)

    def _doubt(self, on_the_pc: datetime) -> Doubt | None:
        shown = on_the_pc + self.confirmation.correction
        if self.watched and abs(shown - self.count()) > SLACK:
            return "jumped"
        gap = shown - self.last_entry_at
        if gap < -SLACK:
            return "behind"
        if self.watched:
            return None
        if gap > self.confirmation.longest_closure:
            return "ahead"
        # Somebody may have set the PC's clock right while the hall was off.
        fits_too = -SLACK <= on_the_pc - self.last_entry_at <= self.confirmation.longest_closure
        return (
            "corrected"
            if self.confirmation.correction and fits_too and gap > QUICK_RESTART
            else None
        )


# A practice hall has no known times, and nor has a hall that is not set up.
known_times: KnownTimes | None = None

_fixed: ContextVar[Reading | None] = ContextVar("fixed_time", default=None)
_sure: ContextVar[datetime | None] = ContextVar("sure_time", default=None)


def read() -> Reading:
    if fixed := _fixed.get():
        return fixed
    known = known_times
    return known.read(timezone.now()) if known else Reading(timezone.now())


def now() -> datetime:
    return read().now


def doubt() -> Doubt | None:
    """Say why the PC's clock cannot be trusted, or return None if it can."""
    return read().doubt


def sure_now() -> datetime:
    """Return the time by which to judge that something is old enough to erase."""
    moment, known = now(), known_times
    return _sure.get() or (moment - known.confirmation.unproven(moment) if known else moment)


@contextmanager
def sure_of(moment: datetime) -> Iterator[None]:
    """Erase by this time, in work where a wrong one can lose nothing."""
    token = _sure.set(moment)
    try:
        yield
    finally:
        _sure.reset(token)


@contextmanager
def fixed_at(moment: datetime, doubt: Doubt | None = None) -> Iterator[None]:
    """Hold the clock for this thread alone. The simulator plays past days this way."""
    token = _fixed.set(Reading(moment, doubt))
    try:
        yield
    finally:
        _fixed.reset(token)
