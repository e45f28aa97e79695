"""These classes identify a program by its token, or a person by their browser's sign-in."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django.http import HttpResponse, QueryDict
from rest_framework.authentication import BaseAuthentication, CSRFCheck, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from core.errors import NotAllowed
from core.web.access import PLAYER
from core.web.view import django_request
from hall.staff.credentials import TOKEN_PREFIX
from hall.staff.selectors import program_with
from hall.web.arrival import arrival

_players: dict[str, Callable[[str, bool], object]] = {}


def admit_players(prefix: str, player_with: Callable[[str, bool], object]) -> None:
    """Accept tokens with this prefix on players' routes. They mean nothing on any other route.

    `player_with` is given the token, and whether it came on plain HTTP.
    """
    _players[prefix] = player_with


def require_csrf(request: Request) -> None:
    """Check the CSRF token. It must come in the header, so that no upload is read to find it."""
    unread = copy(django_request(request))
    unread.POST = QueryDict()
    check = CSRFCheck(lambda _request: HttpResponse())
    check.process_request(unread)
    if check.process_view(unread, lambda: HttpResponse(), (), {}):
        raise NotAllowed("csrf_failed", "This page is out of date. Reload it and try again.")


class SignedIn(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        require_csrf(request)


class WithToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        view = (request.parser_context or {}).get("view")
        if PLAYER in getattr(view, "access_by_method", {}).get(request.method, ()):
            for prefix, player_with in _players.items():
                if secret.startswith(prefix):
                    return player_with(secret, arrival(request).in_clear), None
        if not secret.startswith(TOKEN_PREFIX):
            return None
        program = program_with(secret)
        if program is None:
            raise AuthenticationFailed
        return program, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
