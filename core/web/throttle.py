"""Limits on how often something may be done in a minute. Each web process keeps its own counts."""

import time
from contextlib import suppress

from django.core.cache import cache

from core.errors import TooFast


def count(what: str, most_a_minute: int, message: str) -> str:
    """Count one more, or refuse with `message`. Return what `give_back` takes."""
    minute, second = divmod(int(time.time()), 60)
    key = f"{what}:{minute}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > most_a_minute:
        raise TooFast("too_fast", message, retry_after_seconds=60 - second)
    return key


def give_back(counted: str) -> None:
    with suppress(ValueError):  # The count has expired meanwhile.
        cache.decr(counted)
