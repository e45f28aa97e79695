"""This page lets a manager confirm or mend the date and time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.dating.selectors import clock_state
from hall.staff.roles import MANAGER
from hall.web.pages import page


@page("clock/", MANAGER, menu=("Hall", "Date and time", 75))
def date_and_time(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/dating/clock.html", {"state": clock_state()})
