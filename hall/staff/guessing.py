"""A limit on wrong passwords, PINs and codes from one station, whatever names they are for."""

from collections.abc import Iterator
from contextlib import contextmanager

from rest_framework.request import Request

from core.web import throttle
from hall.staff import station
from hall.staff.services.lockout import ELSEWHERE, Place

WRONG_TRIES_A_MINUTE = 30


@contextmanager
def guessing(request: Request) -> Iterator[Place]:
    """A try is counted before its slow check, and given back if it was right.

    A station that the hall knows has its own count, even if it shares an address with guests.
    """
    place = station.place_of(request._request)
    who = request.META.get("REMOTE_ADDR") if place == ELSEWHERE else place.name
    message = "There have been too many wrong tries from this station. Wait a minute."
    counted = throttle.count(f"tries:{place.opened_by}:{who}", WRONG_TRIES_A_MINUTE, message)
    yield place
    throttle.give_back(counted)
