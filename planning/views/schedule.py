"""This page edits the week and its exceptions, and shows them on a calendar."""

from datetime import date, timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.timing import WEEKDAYS
from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.selectors.calendar import calendar_days
from planning.selectors.catalogue import saved_week
from sessions.models import ClosedDay, SessionType, SpecialEvent
from sessions.selectors.schedule import business_date_now

DAYS_SHOWN = timedelta(weeks=5)
PAGES_AHEAD = 22


def _first_days(today: date) -> list[date]:
    return [today + DAYS_SHOWN * page_number for page_number in range(PAGES_AHEAD)]


@page("schedule/", MANAGER, menu=("Set-up", "Schedule", 10))
def schedule(request: HttpRequest) -> HttpResponse:
    today, week = business_date_now(), saved_week()
    kinds = list(SessionType.objects.all())
    pages = Paginator(_first_days(today), 1).get_page(request.GET.get("page"))
    [first] = pages
    closed = list(ClosedDay.objects.filter(date__gte=today).order_by("date"))
    events = SpecialEvent.objects.filter(date__gte=today).select_related("session_type")
    context = {
        "version": week.version,
        "weekdays": {day: day[:3].title() for day in WEEKDAYS},
        "rows": [
            (kind, [(day, week.starts.get(kind.code, {}).get(day)) for day in WEEKDAYS])
            for kind in kinds
        ],
        "kinds": {kind.code: kind.name for kind in kinds},
        "closed": closed,
        "events": events.order_by("date", "starts_at"),
        "calendar": calendar_days(first, first + DAYS_SHOWN - timedelta(days=1)),
        "page": pages,
    }
    return render(request, "planning/schedule.html", context)
