"""This page shows and sets the way in which the proceeds are shared."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.month_end.models import SignedMonth
from accounting.statements.models import SharingTerms
from accounting.statements.selectors.statements import months_between
from accounting.statements.selectors.terms import sharing_list, ways_of
from accounting.statements.shapes import SharingPlan
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sessions.selectors.schedule import business_date_now

YEAR = timedelta(days=365)


@page("charities/sharing/", *OVERSEERS)
def sharing(request: HttpRequest) -> HttpResponse:
    month, listed = business_date_now().replace(day=1), sharing_list()
    signed = SignedMonth.objects.values_list("month", flat=True).last()
    held = [each for each in listed.terms if each.month <= month]
    context = {
        "way": ways_of([month])[month],
        "terms": SharingTerms.objects.reverse(),
        "version": listed.version,
        "now": held[-1] if held else SharingPlan(month=month, method="percentage"),
        "methods": SharingTerms.Method.choices,
        "months": {
            str(each): f"{each:%B %Y}"
            for each in months_between(month - YEAR, month + YEAR)
            if not signed or each > signed
        },
        "this_month": str(month),
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "accounting/statements/sharing.html", context)
