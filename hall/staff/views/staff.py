"""These pages manage the staff, the API's tokens, and one's own password and PIN."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.api.staff import standings
from hall.staff.roles import JOBS, MANAGER, STAFF
from hall.staff.selectors import tokens
from hall.web.pages import page


@page("staff/", MANAGER, menu=("Hall", "Staff", 10))
def staff_list(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/staff/staff.html", {"staff": standings(), "jobs": JOBS})


@page("tokens/", MANAGER, menu=("Hall", "API tokens", 80))
def token_list(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/staff/tokens.html", {"tokens": tokens(), "jobs": JOBS})


@page("me/", *STAFF, menu=("Hall", "My password and PIN", 90))
def my_sign_in(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/staff/me.html")
