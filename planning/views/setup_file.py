"""This page exports and imports the set-up file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.setup_file.contents import MAX_MEGABYTES


@page("set-up-file/", MANAGER, menu=("Set-up", "Export and import", 95))
def setup_file(request: HttpRequest) -> HttpResponse:
    context = {"max_megabytes": MAX_MEGABYTES}
    return render(request, "planning/setup_file.html", context)
