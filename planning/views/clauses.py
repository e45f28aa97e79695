"""This page lists what the province requires a hall to put in writing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.selectors.clauses import required_clauses


@page("policies/required/", MANAGER)
def required_clauses_page(request: HttpRequest) -> HttpResponse:
    clauses = required_clauses()
    groups = {
        title: [clause for clause in clauses if clause.status == status]
        for title, status in (
            ("Still to write", "to_write"),
            ("Written", "written"),
            ("Printed from your set-up", "from_set_up"),
        )
    }
    covered = sum(clause.status != "to_write" for clause in clauses)
    context = {"groups": list(groups.items()), "total": len(clauses), "covered": covered}
    return render(request, "planning/required_clauses.html", context)
