from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.roles import MANAGER
from hall.selectors.clock import clock_state
from hall.web.pages import page


@page("clock/", MANAGER, menu=("Hall", "Date and time", 75))
def date_and_time(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/clock.html", {"state": clock_state()})
