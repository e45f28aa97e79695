"""A limit on wrong passwords, PINs and codes from one address, whatever names they are for."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import cache
from django.http import HttpRequest

from hall.errors import TooFast

WRONG_TRIES_A_MINUTE = 30


@contextmanager
def guessing(request: HttpRequest) -> Iterator[None]:
    """A try is counted before its slow check, and given back if it was right."""
    minute, second = divmod(int(time.time()), 60)
    key = f"tries:{request.META.get('REMOTE_ADDR')}:{minute}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > WRONG_TRIES_A_MINUTE:
        raise TooFast(
            "too_fast",
            "There have been too many wrong tries from this station. Wait a minute.",
            retry_after_seconds=60 - second,
        )
    yield
    with suppress(ValueError):  # The count has expired meanwhile.
        cache.decr(key)
