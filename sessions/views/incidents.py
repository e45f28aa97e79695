"""This page shows the incident log."""

from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import OVERSEERS
from hall.web.pages import page, page_of, signed_in
from sessions.api.incidents import WITNESSES, Kind
from sessions.models import Incident
from sessions.selectors.sessions import unclosed_sessions


@page("incidents/", *OVERSEERS, menu=("Tonight", "Incidents", 70))
def incidents(request: HttpRequest) -> HttpResponse:
    log = Incident.objects.select_related("session", "actor").order_by("-id")
    context = {
        "page": page_of(request, log),
        "sessions": {session.id: str(session) for session in unclosed_sessions()},
        "kinds": {kind: kind.capitalize() for kind in get_args(Kind)},
        "may_log": signed_in(request).holds(*WITNESSES),
    }
    return render(request, "sessions/incidents.html", context)
