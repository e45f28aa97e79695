"""This page shows the doctor's checks. The Stations page shows its panel too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bingohall.doctor.checkup import from_inside
from bingohall.server import last_start
from core import clock
from hall.staff.roles import MANAGER
from hall.web.pages import page


@page("checkup/", MANAGER, menu=("Hall", "Check-up", 77))
def checkup(request: HttpRequest) -> HttpResponse:
    return render(request, "bingohall/doctor/checkup.html", _findings(request))


@page("checkup/panel/", MANAGER)
def checkup_panel(request: HttpRequest) -> HttpResponse:
    return render(request, "bingohall/doctor/panel.html", _findings(request))


def _findings(request: HttpRequest) -> dict[str, object]:
    # Another ASGI server, such as Daphne, has noted nothing.
    start = last_start.of_this_process or last_start.Start(
        host="0.0.0.0", http_port=int(request.get_port())
    )
    return {"findings": from_inside(start), "checked_at": clock.now()}
