"""This page shows door staff the age limit and the list of excluded people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from hall.web.pages import page, signed_in
from sales.accounts.selectors.players import accounts_to_decide_on
from sales.door.api import DOOR_STAFF
from sales.door.models import ExcludedPerson
from sales.door.selectors import age_check, lapsed_exclusions, people_named_like
from sales.door.shapes import ExclusionQuery


@page("door/", *DOOR_STAFF, menu=("Tonight", "At the door", 70))
def door(request: HttpRequest) -> HttpResponse:
    name = read_query(ExclusionQuery, {"name": request.GET.get("name", "")}).name
    manages = signed_in(request).holds(MANAGER)
    people, today = people_named_like(name), the_hall().today()
    context = {
        "age": age_check(),
        "name": name,
        "people": people,
        "binding": [person for person in people if person.binds_the_hall(today)],
        "to_decide": accounts_to_decide_on() if manages and not name else [],
        "lapsed": lapsed_exclusions() if manages and not name else [],
        "manages": manages,
        "grounds": ExcludedPerson.Ground.choices,
    }
    return render(request, "sales/door/door.html", context)
