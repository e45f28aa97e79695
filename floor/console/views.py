"""This page is the caller's console."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.api import read_query
from floor.console.selectors.console import build_console
from floor.console.shapes import LinedUp
from hall.staff.roles import CALLER, MANAGER
from hall.web.pages import page

CORRECTIONS = {
    "replace": "A wrong number was entered",
    "insert": "A ball was missed",
    "remove": "An extra number was entered",
}


@page("console/", CALLER, MANAGER, menu=("Stations", "Caller", 20))
def console(request: HttpRequest) -> HttpResponse:
    lined_up = read_query(LinedUp, request.GET.dict())
    situation = build_console(**dict(lined_up)).model_dump(mode="json")
    return render(
        request, "floor/console/console.html", {"situation": situation, "corrections": CORRECTIONS}
    )
