"""These pages show the game guide to anyone, on the screen or as a PDF."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel, ValidationError

from core.errors import BadInput
from core.shapes import Day
from core.web.access import ANYONE
from core.web.downloads import download
from hall.web.pages import page
from reports.guide.chapters import the_guide
from sessions.selectors.schedule import business_date_now


class GuideQuery(BaseModel):
    date: Day | None = None


def _day_wanted(request: HttpRequest) -> date | None:
    """Only staff can choose a date, or a guest could have a PDF drawn for each one."""
    if not request.user.is_authenticated:
        return None
    try:
        day = GuideQuery.model_validate({"date": request.GET.get("date") or None}).date
    except ValidationError:
        raise BadInput.at("date", "Give a date such as 2027-03-01.") from None
    if day and day < business_date_now():
        raise BadInput.at("date", "That day has passed. Its session pack shows what was played.")
    return day


@page("guide/", ANYONE, menu=("Set-up", "Game guide", 75))
def guide(request: HttpRequest) -> HttpResponse:
    day = _day_wanted(request)
    return render(request, "reports/guide.html", {"guide": the_guide(day), "day": day})


@page("guide.pdf", ANYONE)
def guide_as_pdf(request: HttpRequest) -> HttpResponse:
    from reports.guide.pdf import guide_pdf  # ReportLab is large, and seldom needed.

    content = guide_pdf(the_guide(_day_wanted(request)))
    return download("game-guide.pdf", content, "application/pdf", inline=True)
