"""This page is the live dashboard within the Tonight page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.database.reading import consistent_read
from hall.backups.selectors.protection import protection, recent_gaps
from hall.backups.selectors.sealing import key_needs_printing
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from planning.selectors.setup_warnings import setup_warnings
from reports.framework import ReportRequest
from reports.selectors.equipment import equipment
from reports.selectors.tonight import (
    approvals_given,
    approvals_waiting,
    dashboard,
    sessions_tonight,
)
from sessions.selectors.schedule import business_date_now


@page("tonight/dashboard/", *OVERSEERS)
def tonight_dashboard(request: HttpRequest) -> HttpResponse:
    """Draw the dashboard. The Tonight page fetches it, as its app cannot import this one."""
    with consistent_read():
        today, zone, sessions = business_date_now(), the_hall().zone, sessions_tonight()
        in_play = [session for session in sessions if session.is_open] or sessions[-1:]
        manages = signed_in(request).holds(MANAGER)
        context = {
            "manages": manages,
            "protection": protection(),
            "key_needs_printing": key_needs_printing(),
            "restores": recent_gaps(),
            "setup_warnings": setup_warnings(),
            "dashboards": [
                dashboard(session, ReportRequest(today, today, zone)) for session in in_play
            ],
            "waiting": approvals_waiting(manages=manages),
            "given": approvals_given(sessions),
            "equipment": equipment(zone),
        }
    return render(request, "reports/dashboard.html", context)
