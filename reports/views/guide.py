"""These pages show the game guide to anyone, on the screen or as a PDF."""

import hashlib

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.access import ANYONE
from hall.web.pages import page
from reports.guide.chapters import the_guide
from reports.guide.pdf import guide_pdf


@page("guide/", ANYONE, menu=("Set-up", "Game guide", 75))
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "reports/guide.html", {"guide": the_guide()})


@page("guide.pdf", ANYONE)
def guide_as_pdf(request: HttpRequest) -> HttpResponse:
    # Anyone may ask for it, and drawing it competes with the balls, so each wording is drawn once.
    wording = the_guide()
    key = f"guide:{hashlib.sha256(repr(wording).encode()).hexdigest()}"
    return HttpResponse(
        cache.get_or_set(key, lambda: guide_pdf(wording), timeout=None),
        content_type="application/pdf",
        headers={"Content-Disposition": 'inline; filename="game-guide.pdf"'},
    )
