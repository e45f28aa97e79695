"""These pages connect the stations, and test their scanners, printers and drawers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.console.selectors import dropped
from floor.stations import links, selectors
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from hall.web import network_name
from hall.web.pages import page
from sales.printing.slips import trial_rows


@page("stations/", MANAGER, menu=("Hall", "Stations and equipment", 40))
def stations(request: HttpRequest) -> HttpResponse:
    hall = the_hall()
    in_container = links.only_its_host_knows_its_address(hall, request)
    by_address = "" if in_container else links.site_by_address(hall, request)
    by_name = links.site_by_name(request)
    chosen = by_address if request.GET.get("by") == "address" else by_name or by_address
    context = {
        "links": links.links(chosen, by_address) if by_address else [],
        "has_name": bool(by_name),
        "by_name": chosen == by_name,
        "announcement": network_name.announcement,
        "in_container": in_container,
        "stations": selectors.connected_stations(),
        "monitors": dropped.monitors(),
        "devices": dropped.devices(),
        "printers": selectors.printer_states(),
    }
    return render(request, "floor/stations/stations.html", context)


@page("stations/test-slip/", MANAGER)
def browser_test_slip(request: HttpRequest) -> HttpResponse:
    rows = trial_rows(the_hall())
    return render(request, "sales/printing/slip.html", {"title": "Test slip", "rows": rows})
