"""This page chooses and crops a station's ball camera."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import CALLER, MANAGER
from hall.web.pages import page

TURNS = {0: "Upright", 1: "A quarter turn right", 2: "Upside down", 3: "A quarter turn left"}


@page("camera/", CALLER, MANAGER, menu=("Stations", "Ball camera", 81))
def ball_camera(request: HttpRequest) -> HttpResponse:
    return render(request, "floor/camera/camera.html", {"turns": TURNS})
