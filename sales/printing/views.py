"""These pages set up receipt printers, and give the browser a window to print from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import CASHIER, MANAGER, PAYMASTER
from hall.web.pages import page
from sales.printing.models import Printer


@page("printers/", MANAGER, menu=("Set-up", "Receipt printers", 90))
def printers(request: HttpRequest) -> HttpResponse:
    return render(request, "sales/printing/printers.html", {"printers": Printer.objects.all()})


@page("receipt-window/", CASHIER, PAYMASTER, MANAGER)
def receipt_window(request: HttpRequest) -> HttpResponse:
    return render(request, "sales/printing/receipt_window.html")
