"""These pages set up receipt printers, and give the browser a window to print from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import CASHIER, MANAGER, PAYMASTER
from hall.web.pages import page
from sales.printing.models import Printer
from sales.printing.rules import queue_name
from sales.printing.selectors import print_queues


@page("printers/", MANAGER, menu=("Set-up", "Receipt printers", 90))
def printers(request: HttpRequest) -> HttpResponse:
    saved, queues = Printer.objects.all(), print_queues()
    used = {each.address for each in saved if queue_name(each.address)}
    context = {
        "printers": saved,
        "queues": queues,
        "used": used,
        "missing": used - {queue.address for queue in queues},
    }
    return render(request, "sales/printing/printers.html", context)


@page("receipt-window/", CASHIER, PAYMASTER, MANAGER)
def receipt_window(request: HttpRequest) -> HttpResponse:
    return render(request, "sales/printing/receipt_window.html")
