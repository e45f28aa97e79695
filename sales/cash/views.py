"""These pages show a person's own cash, the count, the cash office and their slips."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import find
from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.roles import JOBS, MANAGER, OVERSEERS, PAYMASTER
from hall.staff.selectors import people_who_hold
from hall.web.pages import page, signed_in
from sales.cash.models.drawers import CashMove, Drawer
from sales.cash.models.us_cash import UsCashMove
from sales.cash.rules.cash import DENOMINATIONS
from sales.cash.selectors.drawers import (
    HOLDERS,
    dates_of,
    drawer_open_to,
    drawer_states,
    drawers,
    over_short_by_person,
    own_drawers,
    the_safe,
)
from sales.cash.selectors.us_cash import notes_in_safe
from sales.cash.shapes import Period
from sales.printing.cash import count_rows, deposit_rows
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import open_sessions

BANKING = (CashMove.Kind.DEPOSIT, CashMove.Kind.WITHDRAWAL)


@page("drawer/", *HOLDERS, menu=("Stations", "My cash", 50))
def my_cash(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    states = drawer_states(own_drawers(staff).order_by("-id"), staff)
    started = {state.session_id for state in states if not state.counted}
    others = [each for each in people_who_hold(*HOLDERS) if each != staff]
    context = {
        "drawers": [state for state in states if not state.counted],
        "counted": [state for state in states if state.counted],
        "not_started": [session for session in open_sessions() if session.id not in started],
        "others": sorted(others, key=lambda each: not each.holds(PAYMASTER)),
        "stations": [(role, JOBS[role].landing_page) for role in HOLDERS if staff.holds(role)],
    }
    return render(request, "sales/cash/mine.html", context)


@page("drawer/<int:drawer_id>/count/", *HOLDERS)
def count_a_drawer(request: HttpRequest, drawer_id: int) -> HttpResponse:
    drawer = drawer_open_to(signed_in(request), drawer_id, [MANAGER])
    context = {"drawer": drawer, "denominations": DENOMINATIONS}
    return render(request, "sales/cash/count.html", context)


@page("drawers/<int:drawer_id>/print/", *HOLDERS, *OVERSEERS)
def count_slip(request: HttpRequest, drawer_id: int) -> HttpResponse:
    rows = count_rows(the_hall(), drawer_open_to(signed_in(request), drawer_id, OVERSEERS))
    return render(request, "sales/printing/slip.html", {"title": "Cash count", "rows": rows})


@page("cash/", *OVERSEERS, menu=("Money", "Cash", 10))
def cash_office(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    first, last = dates_of(read_query(Period, request.GET.dict()))
    uncounted = Drawer.objects.filter(closed_at=None).values("session_id")
    in_hand = ~Q(status=BingoSession.Status.CLOSED) | Q(id__in=uncounted)
    sessions = list(BingoSession.objects.filter(in_hand | Q(business_date=business_date_now())))
    states = drawer_states(drawers().filter(session__in=sessions), staff)
    banked: list[CashMove | UsCashMove] = [
        *CashMove.objects.filter(kind__in=BANKING, business_date__range=(first, last)),
        *UsCashMove.objects.filter(kind="deposit", business_date__range=(first, last)),
    ]
    context = {
        "manages": staff.holds(MANAGER),
        "sessions": [
            (session, [state for state in states if state.session_id == session.id])
            for session in reversed(sessions)
        ],
        "holders": people_who_hold(*HOLDERS),
        "safe": the_safe(),
        "us_cash": notes_in_safe(),
        "denominations": DENOMINATIONS,
        "first": first,
        "last": last,
        "over_short": over_short_by_person(first, last),
        "banked": sorted(banked, key=lambda move: move.at, reverse=True),
    }
    return render(request, "sales/cash/office.html", context)


@page("cash/deposits/<int:move_id>/", *OVERSEERS)
def deposit_slip(request: HttpRequest, move_id: int) -> HttpResponse:
    deposit = find(CashMove.objects.all(), "such deposit", id=move_id, kind=CashMove.Kind.DEPOSIT)
    context = {"title": "Deposit slip", "rows": deposit_rows(the_hall(), deposit)}
    return render(request, "sales/printing/slip.html", context)
