"""This module limits how often something may be done in a minute.

Each web process keeps its own counts.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import cache
from rest_framework.request import Request

from core.errors import TooFast
from core.shapes import Approval
from core.web.view import django_request
from hall.staff import station
from hall.staff.models import Staff
from hall.staff.services.approvals import check_pin
from hall.staff.services.lockout import ELSEWHERE, Place

WRONG_TRIES_A_MINUTE = 30


def count(what: str, most_a_minute: int, message: str) -> str:
    """Count one more, or refuse with `message`. Return the count's key in the cache."""
    minute, second = divmod(int(time.time()), 60)
    key = f"{what}:{minute}"
    cache.add(key, 0, timeout=120)
    if cache.incr(key) > most_a_minute:
        raise TooFast("too_fast", message, retry_after_seconds=60 - second)
    return key


@contextmanager
def limit_wrong_tries(request: Request) -> Iterator[Place]:
    """Limit the wrong passwords, PINs and codes from one station, whatever names they are for.

    A try is counted before its slow check, and given back if it was right. A station that the
    hall knows has its own count, even if it shares an address with guests.
    """
    place = station.place_of(django_request(request))
    who = request.META.get("REMOTE_ADDR") if place == ELSEWHERE else place.name
    message = "There have been too many wrong tries from this station. Wait a minute."
    counted = count(f"tries:{place.opened_by}:{who}", WRONG_TRIES_A_MINUTE, message)
    yield place
    with suppress(ValueError):  # The count has expired meanwhile.
        cache.decr(counted)


def check_approval(request: Request, approval: Approval) -> Staff:
    """Return the second person whose PIN came with a request."""
    with limit_wrong_tries(request) as place:
        return check_pin(username=approval.username, pin=approval.pin, place=place)
