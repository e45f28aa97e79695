"""These pages show the charities and their roster."""

from datetime import date

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.api import read_query
from hall.staff.roles import CHAIRPERSON, MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sessions.models import Charity, CharityShare, SessionType
from sessions.selectors.charities import (
    listed_weekly,
    month_of,
    roster,
    share_in,
    shares_version,
    weekly_duties,
)
from sessions.selectors.schedule import business_date_now
from sessions.shapes.charities import RosterQuery


def _months_to_start_from(today: date) -> dict[str, str]:
    """List the months from which a share may start.

    They are the coming year's, and those of the past year that have no percentage.
    """
    earliest = CharityShare.objects.values_list("month", flat=True).first() or today
    numbers = (today.year * 12 + today.month - 1 + step for step in range(-12, 13))
    months = (date(number // 12, number % 12 + 1, 1) for number in numbers)
    return {
        str(month): f"{month:%B %Y}"
        for month in months
        if month < earliest or month >= today.replace(day=1)
    }


@page("charities/", *OVERSEERS, menu=("Set-up", "Charities", 65))
def charities(request: HttpRequest) -> HttpResponse:
    today = business_date_now()
    context = {
        "charities": Charity.objects.annotate(sessions=Count("duties")).order_by("retired", "name"),
        "shares": CharityShare.objects.reverse(),
        "shares_version": shares_version(),
        "share_bp": share_in(today),
        "months": _months_to_start_from(today),
        "this_month": str(today.replace(day=1)),
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "sessions/charities.html", context)


@page("charities/roster/", *OVERSEERS)
def charity_roster(request: HttpRequest) -> HttpResponse:
    today = business_date_now()
    first, last = month_of(read_query(RosterQuery, request.GET.dict()).month or today)
    lines = roster(first, last)
    context = {
        "lines": lines,
        "unassigned": sum(line.duty is None for line in lines),
        "weekly": [listed_weekly(each) for each in weekly_duties()],
        "session_types": dict(SessionType.objects.values_list("code", "name")),
        "manages": signed_in(request).holds(MANAGER),
        "today": today,
        "month": first,
        "assigns": signed_in(request).holds(MANAGER, CHAIRPERSON),
    }
    return render(request, "sessions/roster.html", context)
