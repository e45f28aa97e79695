"""The time. Inside a command it stands still, so that all of its rows agree."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.utils import timezone

_fixed: ContextVar[datetime | None] = ContextVar("fixed_time", default=None)


def now() -> datetime:
    return _fixed.get() or timezone.now()


@contextmanager
def fixed_at(moment: datetime) -> Iterator[None]:
    """Hold the clock for this thread alone. The simulator plays past days this way."""
    token = _fixed.set(moment)
    try:
        yield
    finally:
        _fixed.reset(token)
