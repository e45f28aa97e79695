"""This page is the cashier's till."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import CASHIER, MANAGER
from hall.web.pages import page, signed_in
from sales.till.selectors.till import till_now


@page("till/", CASHIER, MANAGER, menu=("Stations", "Till", 10))
def till(request: HttpRequest) -> HttpResponse:
    start = {"till": till_now().model_dump(mode="json"), "seller_id": signed_in(request).id}
    return render(request, "sales/till/till.html", {"start": start})
