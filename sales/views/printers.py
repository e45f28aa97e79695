from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.roles import MANAGER
from hall.web.pages import page
from sales.models import Printer


@page("printers/", MANAGER, menu=("Set-up", "Receipt printers", 90))
def printers(request: HttpRequest) -> HttpResponse:
    return render(request, "sales/printers.html", {"printers": Printer.objects.all()})
