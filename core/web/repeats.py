"""This decorator guards routes that act outside the database, where nothing can be rolled back."""

import time
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from core.attempts import services as attempts
from core.errors import Refusal
from core.web.api import ApiRequest
from core.web.routes import KEY_HEADER

# A print gives up well within this time.
LONGEST_TRY_SECONDS = 10


def not_repeated(route: Callable[..., None]) -> Callable[..., None]:
    """Do nothing when a request comes again under its Idempotency-Key, unless it failed.

    A repeat that overtakes the first try waits to learn how that went.
    """

    @wraps(route)
    def run(request: ApiRequest, **arguments: Any) -> None:
        http = request.http
        if not (given := http.headers.get(KEY_HEADER)):
            return route(request, **arguments)
        sender = str(http.user.pk)
        key = sha256(f"{sender} {http.path} {given}".encode()).hexdigest()
        if _is_still_to_do(key, sender):
            try:
                route(request, **arguments)
            except Exception:
                attempts.release_key(key=key)
                raise
            attempts.finish_key(key=key)
        return None

    return run


def _is_still_to_do(key: str, sender: str) -> bool:
    give_up_at = time.monotonic() + LONGEST_TRY_SECONDS
    while (state := attempts.reserve_key(key=key, sender=sender)) == "under_way":
        if time.monotonic() >= give_up_at:
            message = "That was cut off, and may not have printed. Look, and print it again."
            raise Refusal("printer_fault", message)
        time.sleep(0.1)
    return state == "reserved"
