"""This page edits the week, closed days and special events."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.selectors.catalogue import saved_week
from planning.shapes.catalogue import WEEKDAYS
from sessions.models import ClosedDay, SessionType, SpecialEvent
from sessions.selectors.schedule import business_date_now, scheduled_between


@page("schedule/", MANAGER, menu=("Set-up", "Schedule", 10))
def schedule(request: HttpRequest) -> HttpResponse:
    today, week = business_date_now(), saved_week()
    kinds = list(SessionType.objects.all())
    days = [today + timedelta(days=ahead) for ahead in range(14)]
    coming = scheduled_between(days[0], days[-1])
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
        "calendar": [
            (
                day,
                [each for each in coming if each.business_date == day],
                any(each.date == day for each in closed),
            )
            for day in days
        ],
    }
    return render(request, "planning/schedule.html", context)
