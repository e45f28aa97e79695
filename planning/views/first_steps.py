"""This page shows a new hall what it still has to set up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Pattern
from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.selectors.checklist import checklist
from sales.till.selectors.prices import coming_sessions
from sessions.selectors.schedule import business_date_now


@page("first-steps/", MANAGER, menu=("Set-up", "First steps", 1))
def first_steps(request: HttpRequest) -> HttpResponse:
    state = checklist()
    context = {
        "checklist": state,
        "started": Pattern.objects.exists(),
        "coming": next(iter(coming_sessions()), None),
        "today": business_date_now(),
        "lists": [
            ("Before your first night", [step for step in state.steps if step.needed]),
            ("Worth a look", [step for step in state.steps if not step.needed]),
        ],
    }
    return render(request, "planning/first_steps.html", context)
