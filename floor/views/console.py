from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.selectors.console import build_console
from floor.shapes.console import LinedUp
from hall.roles import CALLER, MANAGER
from hall.web.api import read_query
from hall.web.pages import page

CORRECTIONS = {
    "replace": "A wrong number was entered",
    "insert": "A ball was missed",
    "remove": "An extra number was entered",
}


@page("console/", CALLER, MANAGER, menu=("Stations", "Caller", 20))
def console(request: HttpRequest) -> HttpResponse:
    lined_up = read_query(LinedUp, request.GET.dict())
    scene = build_console(**dict(lined_up)).model_dump(mode="json")
    return render(request, "floor/console.html", {"scene": scene, "corrections": CORRECTIONS})
