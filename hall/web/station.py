"""A station is a browser. A password opens it; from then on staff take turns at it by PIN."""

from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.contrib import auth
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from hall.models import Staff
from hall.roles import JOBS, Role
from hall.selectors.hall import is_practice
from hall.selectors.staff import people
from hall.services.staff import record_sign_in, record_sign_out, require_person
from hall.web.access import admits

LOCK_LASTS = timedelta(hours=16)

_LOCKED_BY = "locked_by"
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_LOCAL_DOMAINS = (".local", ".lan", ".internal", ".home.arpa", ".localhost")


def sign_in(request: HttpRequest, staff: Staff, *, by: str) -> None:
    record_sign_in(actor=staff, by=by, address=request.META.get("REMOTE_ADDR", ""))
    request.session.flush()
    auth.login(request, staff)


def sign_out(request: HttpRequest, *, lock: bool = False) -> None:
    """A locked station has nobody signed in, so no reload or Back button can open it."""
    staff = request.user
    if isinstance(staff, Staff):
        require_person(staff)
        record_sign_out(actor=staff, locked=lock)
    auth.logout(request)
    if lock:
        request.session[_LOCKED_BY] = staff.pk
        request.session.set_expiry(LOCK_LASTS)


def locked_by(request: HttpRequest) -> Staff | None:
    """A station that they locked closes altogether if they are deactivated."""
    staff_id = request.session.get(_LOCKED_BY)
    return people().filter(id=staff_id, is_active=True).first() if staff_id else None


def takes_a_pin(request: HttpRequest) -> bool:
    if isinstance(request.user, Staff):
        return not request.user.is_program
    return bool(locked_by(request)) or (is_practice() and _is_local_name(_host(request)))


def is_at_the_server(request: HttpRequest) -> bool:
    """True for a browser on the server's own machine.

    A proxy on that machine connects from loopback too, but adds a header or speaks HTTP/1.0.
    A web site that points its own name at loopback is given away by that name.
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
    """The page they asked for, if it is ours and open to them; otherwise their job's.

    The hall's bare address is where everybody comes in, so it asks for no page.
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
    """A name that no web site can own, and so cannot turn on the hall from a visitor's browser."""
    return bool(_address(host)) or "." not in host or host.endswith(_LOCAL_DOMAINS)
