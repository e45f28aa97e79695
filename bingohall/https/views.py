"""These pages, on plain HTTP, lead a new station through trusting the hall's certificate."""

from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from bingohall.https.authority import EITHER_SIDE_OF_TODAY, Authority, authorities, authority_for
from core import clock
from core.web.access import ANYONE
from hall.web.arrival import arrival
from hall.web.names import LOOPBACK, name_in
from hall.web.pages import page

# This maps a word in a browser's User-Agent to its system. The first match wins.
SYSTEMS = {
    "Android": "android",
    "iPhone": "ios",
    "iPad": "ios",
    "Windows": "windows",
    "Macintosh": "mac",
}


def _authority(request: HttpRequest) -> Authority | None:
    site, name = arrival(request).site, name_in(request.get_host())
    if site and site.https_port and name in site.own.names:
        return authority_for(name, site.own.names)
    return None


@page("trust/", ANYONE)  # type: ignore[type-var]
@csp_update({"connect-src": ["'self'", "https:"]})  # It tries HTTPS until that works.
def trust(request: HttpRequest) -> HttpResponse:
    site, name = arrival(request).site, name_in(request.get_host())
    if name in LOOPBACK and not arrival(request).in_clear:
        return render(request, "bingohall/https/fingerprints.html", {"authorities": authorities()})
    wanted = request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    browser = request.headers.get("User-Agent", "")
    context = {
        "authority": _authority(request),
        "site": site,
        "https_url": site and site.https_url(name),
        "next": wanted if ours and not wanted.startswith(request.path) else "/",
        "system": next((SYSTEMS[word] for word in SYSTEMS if word in browser), "linux"),
        "now": clock.now(),
        "days_forgiven": EITHER_SIDE_OF_TODAY.days,
    }
    return render(request, "bingohall/https/trust.html", context)


@page("trust/bingo-hall.crt", ANYONE)
def hall_certificate(request: HttpRequest) -> HttpResponse:
    if (authority := _authority(request)) is None:
        raise Http404
    return HttpResponse(authority.pem, content_type="application/x-x509-ca-cert")
