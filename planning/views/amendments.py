"""This page amends an open session, with the program editor."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.selectors.amendments import product_names, program_of
from planning.views.programs import editor_stock
from sessions.selectors.sessions import get_session


@page("tonight/<int:session_id>/amend/", MANAGER)
def amend_session_page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    if not session.is_open:
        return redirect("session_summary", session.id)
    saved = program_of(session).model_dump(mode="json")
    context = {
        "session": session,
        "program": {"version": saved["version"], "games": saved["games"]},
        "stock": editor_stock() | {"started": saved["started"]},
        "selling": {
            "session_id": session.id,
            "names": list(product_names(session).items()),
            "prices_cents": saved["prices_cents"],
            "packages": saved["packages"],
        },
        "amendments": session.amendments.select_related("actor", "approver"),
    }
    return render(request, "planning/amend.html", context)
