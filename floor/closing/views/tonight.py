"""These are the Tonight page, the page for late sales, and the fallback sales sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.closing.selectors.tonight import in_hand
from floor.runners.selectors import floor_reports
from floor.stage.selectors import session_on_stage, the_stage
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS, RUNNER
from hall.staff.selectors import people_who_hold
from hall.web.pages import page, signed_in
from sales.cash.selectors.drawers import drawers
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import get_session, schedule_with_sessions, unclosed_sessions
from verification.rulings.selectors.hindsight import closings_in_doubt

CLOSED_SHOWN = 6
SHEET_LINES = 20
INCIDENT_KINDS = {
    "other": "Something else",
    "equipment": "Equipment",
    "power": "Power",
    "paper": "Paper",
    "cash": "Cash",
    "conduct": "Someone's conduct",
    "medical": "Illness or injury",
    "complaint": "A complaint",
}


@page("tonight/", *OVERSEERS, menu=("Tonight", "Tonight", 1))
def tonight(request: HttpRequest) -> HttpResponse:
    today, stage, unclosed = business_date_now(), the_stage(), unclosed_sessions()
    closed = BingoSession.objects.filter(status=BingoSession.Status.CLOSED)
    context = {
        "manages": signed_in(request).holds(MANAGER),
        "today": today,
        "stage": stage,
        "on_stage": session_on_stage(stage),
        "unclosed": unclosed,
        "schedule": schedule_with_sessions(today, today),
        "in_hand": [in_hand(session) for session in unclosed],
        "closed": closed.order_by("-starts_at")[:CLOSED_SHOWN],
        "left_uncounted": drawers().filter(closed_at=None, session__in=closed),
        "in_doubt": closings_in_doubt(),
        "incident_kinds": INCIDENT_KINDS,
    }
    return render(request, "floor/closing/tonight.html", context)


@page("tonight/<int:session_id>/late-sales/", *OVERSEERS)
def floor_and_late_sales(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    context = {
        "manages": signed_in(request).holds(MANAGER),
        "session": session,
        "offers": session.offers.all(),
        "runners": people_who_hold(RUNNER, MANAGER),
        "sellers": people_who_hold(CASHIER, RUNNER, MANAGER),
        "reports": floor_reports(session),
        "late_sales": session.sales.filter(late=True).prefetch_related("lines").order_by("-id"),
    }
    return render(request, "floor/closing/late_sales.html", context)


@page("tonight/<int:session_id>/sales-sheet/", CASHIER, RUNNER, *OVERSEERS)
def fallback_sales_sheet(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    context = {
        "session": session,
        "offers": session.offers.all(),
        "lines": range(1, SHEET_LINES + 1),
    }
    return render(request, "floor/closing/sales_sheet.html", context)
