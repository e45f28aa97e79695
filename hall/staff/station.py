"""This module signs staff in and out of a station, which is a browser.

A password opens a station, and from then on staff take turns at it by PIN.
"""

from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.contrib import auth
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from core.web.access import admits
from hall.details.selectors.hall import is_practice
from hall.staff.known_stations import known_station, remember_station
from hall.staff.models import Staff
from hall.staff.roles import JOBS, Role
from hall.staff.selectors import people
from hall.staff.services.lockout import ELSEWHERE, THE_SERVER, Place
from hall.staff.services.staff import record_sign_in, record_sign_out, require_person
from hall.web.names import LOCAL_DOMAINS

LOCK_LASTS = timedelta(hours=16)

_OPENED_BY = "station_opened_by"
_LOCKED_BY = "station_locked_by"
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_LOCAL_ENDINGS = tuple(f".{each}" for each in (*LOCAL_DOMAINS, "localhost"))


def sign_in(request: HttpRequest, staff: Staff, *, by: str) -> None:
    record_sign_in(actor=staff, by=by, address=request.META.get("REMOTE_ADDR", ""))
    opener = _opened_by(request) if by == "PIN" else None
    request.session.flush()
    auth.login(request, staff)
    request.session[_OPENED_BY] = _mark(opener or staff)
    remember_station(request, opener or staff)


def sign_out(request: HttpRequest, *, lock: bool = False) -> None:
    """Sign out, and with `lock`, leave the station open to PINs.

    A locked station has nobody signed in, so no reload or Back button can open it.
    """
    staff, opener = request.user, _opened_by(request)
    if isinstance(staff, Staff):
        require_person(staff)
        record_sign_out(actor=staff, locked=lock)
        remember_station(request, opener or staff)
    auth.logout(request)
    if lock and opener and isinstance(staff, Staff):
        request.session[_OPENED_BY] = _mark(opener)
        request.session[_LOCKED_BY] = _mark(staff)
        request.session.set_expiry(LOCK_LASTS)


def stay_signed_in(request: HttpRequest, staff: Staff) -> None:
    """Keep this one station open after its user's password has changed."""
    auth.update_session_auth_hash(request, staff)
    if _opened_by(request) is None:
        request.session[_OPENED_BY] = _mark(staff)


def locked_by(request: HttpRequest) -> Staff | None:
    """Return who locked this station, or None.

    The station closes altogether once whoever opened or locked it is signed out everywhere.
    """
    return _marked(request, _LOCKED_BY) if _opened_by(request) else None


def takes_a_pin(request: HttpRequest) -> bool:
    if isinstance(request.user, Staff) and request.user.is_program:
        return False
    holder = _opened_by(request) if request.user.is_authenticated else locked_by(request)
    return bool(holder) or (is_practice() and _is_local_name(_host(request)))


def place_of(request: HttpRequest) -> Place:
    """Return the place at which the lockout counts this request's password or PIN."""
    if known := known_station(request):
        return known
    if opener := _opened_by(request):  # A program, or a browser that has lost its cookie.
        return Place(opened_by=opener.id)
    return THE_SERVER if is_at_the_server(request) else ELSEWHERE


def _opened_by(request: HttpRequest) -> Staff | None:
    """Return whoever's password opened this station, unless that sign-in has since ended."""
    if _OPENED_BY not in request.session and isinstance(request.user, Staff):
        return request.user
    return _marked(request, _OPENED_BY)


def _mark(staff: Staff) -> tuple[int, str]:
    """Return what a station stores to remember a person's sign-in.

    The hash changes with a new password and with a deactivation, and never changes back.
    """
    return staff.id, staff.get_session_auth_hash()


def _marked(request: HttpRequest, key: str) -> Staff | None:
    if key not in request.session:
        return None
    staff_id, then = request.session[key]
    staff = people().filter(id=staff_id, is_active=True).first()
    return staff if staff and staff.get_session_auth_hash() == then else None


def is_at_the_server(request: HttpRequest) -> bool:
    """Say whether the request is from a browser on the server's own machine.

    A proxy on that machine connects from loopback too, but adds a header or speaks HTTP/1.0. A web
    site that points its own name at loopback is given away by that name.
    """
    peer, host = _address(request.META.get("REMOTE_ADDR", "")), _host(request)
    named = _address(host)
    return (
        bool(peer and peer.is_loopback)
        and (host == "localhost" or bool(named and named.is_loopback))
        and not any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)
        and request.META.get("SERVER_PROTOCOL") != "HTTP/1.0"
    )


def first_page(staff: Staff, wanted: str | None = None) -> str:
    """Return the page that they asked for, if it is ours and open to them, or else their role's.

    The hall's bare address is where everybody comes in, so it does not count as asking for a page.
    """
    wanted = None if wanted == "/" else wanted
    if wanted and wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
        try:
            access = getattr(resolve(urlsplit(wanted).path).func, "access", ())
        except Resolver404:
            access = ()
        if admits(access, staff):
            return wanted
    return JOBS[Role(staff.roles[0])].landing_page if len(staff.roles) == 1 else "/"


def _host(request: HttpRequest) -> str:
    return split_domain_port(request.headers.get("Host") or request.get_host())[0].strip("[]")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_local_name(host: str) -> bool:
    """Say whether this is a name that no web site can own, and so cannot point at the hall."""
    return bool(_address(host)) or "." not in host or host.endswith(_LOCAL_ENDINGS)
