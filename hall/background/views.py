"""This page shows the background jobs."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.background.selectors import job_statuses
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in


@page("jobs/", *OVERSEERS, menu=("Hall", "Background jobs", 70))
def jobs(request: HttpRequest) -> HttpResponse:
    statuses = job_statuses()
    context = {
        "jobs": statuses,
        "any_late": any(status.state == "late" for status in statuses),
        "by_celery": bool(settings.REDIS_URL),
        "may_run": signed_in(request).holds(MANAGER),
    }
    return render(request, "hall/background/jobs.html", context)
