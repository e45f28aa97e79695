"""This page sets the bank's statements beside the books."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.bank.selectors.matches import reconciliation
from accounting.bank.shapes import BankQuery
from accounting.expenses.categories import FORM_CHOICES
from core.database.reading import consistent_read
from core.web.api import read_query
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in


@page("bank/", *OVERSEERS, menu=("Money", "Bank", 65))
def bank(request: HttpRequest) -> HttpResponse:
    with consistent_read():
        state = reconciliation(read_query(BankQuery, request.GET.dict()).month)
    context = {
        "bank": state,
        **FORM_CHOICES,
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "accounting/bank/bank.html", context)
