"""This decorator guards routes that act outside the database, where nothing can be rolled back."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from core.attempts import services as attempts
from core.web.api import ApiRequest
from core.web.routes import KEY_HEADER


def not_repeated(route: Callable[..., None]) -> Callable[..., None]:
    """Do nothing when a request comes again under its Idempotency-Key, unless it failed."""

    @wraps(route)
    def run(request: ApiRequest, **arguments: Any) -> None:
        http = request.http
        if not (given := http.headers.get(KEY_HEADER)):
            return route(request, **arguments)
        sender = str(http.user.pk)
        key = sha256(f"{sender} {http.path} {given}".encode()).hexdigest()
        if attempts.reserve_key(key=key, sender=sender):
            try:
                route(request, **arguments)
            except Exception:
                attempts.release_key(key=key)
                raise
        return None

    return run
