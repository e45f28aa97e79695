"""This page is the guide to one job. A station shows the same page in a dialog."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from hall.guides.rendering import guide_html
from hall.guides.rules import GUIDES
from hall.staff.roles import STAFF
from hall.web.pages import page


@page("help/<slug:name>/", *STAFF)
def job_guide(request: HttpRequest, name: str) -> HttpResponse:
    if name not in GUIDES:
        raise Http404
    context = {"guides": GUIDES, "name": name, "title": GUIDES[name], "text": guide_html(name)}
    return render(request, "hall/guides/guide.html", context)
