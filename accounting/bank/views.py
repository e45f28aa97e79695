"""This page sets the bank's statements beside the books."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.bank.selectors.matches import reconciliation
from accounting.bank.shapes import BankQuery
from accounting.expenses.categories import EXPENSES, INCOMES
from core.database.reading import consistent_read
from core.web.api import read_query
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sessions.selectors.charities import month_of


@page("bank/", *OVERSEERS, menu=("Money", "Bank", 65))
def bank(request: HttpRequest) -> HttpResponse:
    with consistent_read():
        state = reconciliation(read_query(BankQuery, request.GET.dict()).month)
    first, last = month_of(state.month)
    context = {
        "bank": state,
        "before": first - timedelta(days=1),
        "after": last + timedelta(days=1),
        "expense_categories": {code: each.name for code, each in EXPENSES.items()},
        "income_categories": {code: each.name for code, each in INCOMES.items()},
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "accounting/bank/bank.html", context)
