"""This module remembers the browsers where staff have signed in, even after they sign out.

It uses a signed cookie, which signs nobody in. The cookie only keeps a station's wrong tries, and
its place in the server's queues, apart from those of guests.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from hall.staff.models import Staff
from hall.staff.services.lockout import Place

KNOWN_FOR = timedelta(days=400)  # The longest that browsers keep a cookie.
_NEWLY_KNOWN = "bingohall.station"


def _cookie_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_station"


def known_station(request: HttpRequest) -> Place | None:
    """Return the station that a request's cookie names, or None.

    This reads no database, so the server can ask before it gives the request a thread.
    """
    value = request.get_signed_cookie(_cookie_name(), default=None)
    if value is None:
        return None
    opened_by, _, name = value.partition(".")
    return Place(name, int(opened_by))


def remember_station(request: HttpRequest, opener: Staff) -> None:
    known = known_station(request)
    request.META[_NEWLY_KNOWN] = f"{opener.id}.{known.name if known else secrets.token_hex(8)}"


class RemembersStations(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if value := request.META.get(_NEWLY_KNOWN):
            response.set_signed_cookie(
                _cookie_name(),
                value,
                max_age=KNOWN_FOR,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response
