"""These pages show and print a session's closing summary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.database.reading import consistent_read
from floor.closing.selectors.closing import closing_summary
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sessions.selectors.sessions import get_session


def _summary(request: HttpRequest, session_id: int, template: str) -> HttpResponse:
    staff = signed_in(request)
    with consistent_read():
        session = get_session(session_id)
        summary = closing_summary(session, staff)
    context = {"session": session, "summary": summary, "manages": staff.holds(MANAGER)}
    return render(request, template, context)


@page("tonight/<int:session_id>/summary/", *OVERSEERS)
def session_summary(request: HttpRequest, session_id: int) -> HttpResponse:
    return _summary(request, session_id, "floor/closing/summary.html")


@page("tonight/<int:session_id>/summary/print/", *OVERSEERS)
def printed_summary(request: HttpRequest, session_id: int) -> HttpResponse:
    return _summary(request, session_id, "floor/closing/summary_print.html")
