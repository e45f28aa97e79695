"""This page leads a manager through the end of a month."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.expenses.models import Voucher
from accounting.expenses.selectors.vouchers import listed_vouchers
from accounting.month_end.selectors import month_end_of, month_in_hand
from accounting.month_end.shapes import MonthQuery
from core.database.reading import consistent_read
from core.web.api import read_query
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sessions.selectors.charities import month_of, quarter_of
from sessions.selectors.schedule import business_date_now


@page("month-end/", *OVERSEERS, menu=("Money", "Month end", 70))
def month_end(request: HttpRequest) -> HttpResponse:
    with consistent_read():
        ending = month_end_of(read_query(MonthQuery, request.GET.dict()).month or month_in_hand())
        vouchers = listed_vouchers(Voucher.objects.filter(month=ending.month))
    first, last = month_of(ending.month)
    manages, is_over = signed_in(request).holds(MANAGER), business_date_now() > last
    context = {
        "ending": ending,
        "statement": ending.statement,
        "vouchers": vouchers,
        "month": first,
        "dates": f"from={first}&to={last}",
        "quarter": "from={}&to={}".format(*quarter_of(first)),
        "year": f"from={first.year}-01-01&to={first.year}-12-31",
        "is_over": is_over,
        "stopped": any(not each.done and each.if_not_done == "stops" for each in ending.steps),
        "manages": manages,
        "settles": manages and is_over,
    }
    return render(request, "accounting/month_end/month_end.html", context)
