"""These pages are the refund desk, the list of refunds and the printed slip."""

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS
from hall.web.pages import page, page_of, signed_in
from refunds.selectors.paper import returned_paper
from refunds.selectors.refunds import find_refunds, get_refund
from refunds.shapes import RefundQuery
from refunds.slip import may_print_original, refund_rows
from sessions.models import BingoSession, Offer


@page("refund/", CASHIER, MANAGER, menu=("Stations", "Refund desk", 15))
def refund_desk(request: HttpRequest) -> HttpResponse:
    return render(request, "refunds/desk.html")


@page("refunds/", *OVERSEERS, menu=("Money", "Refunds", 15))
def refunds(request: HttpRequest) -> HttpResponse:
    asked = {name: request.GET.get(name, "") for name in ("session_id", "receipt")}
    query = read_query(RefundQuery, asked)
    found = find_refunds(query)
    sessions = BingoSession.objects.filter(refunds__isnull=False).distinct().order_by("-starts_at")
    context = {
        "page": page_of(request, found),
        "totals": found.aggregate(count=Count("id"), cents=Sum("total_cents", default=0)),
        "query": query,
        "sessions": [(each.id, f"{each}, {each.business_date.year}") for each in sessions],
        "spoiled": _spoiled(query.session_id) if query.session_id else [],
        "refunds_here": signed_in(request).holds(CASHIER, MANAGER),
    }
    return render(request, "refunds/refunds.html", context)


def _spoiled(session_id: int) -> list[str]:
    returned = returned_paper(session_id)
    offers = Offer.objects.filter(session_id=session_id, code__in=returned)
    return [f"{returned[offer.code]} × {offer.name}" for offer in offers]


@page("refunds/<int:number>/print/", CASHIER, *OVERSEERS)
def refund_slip(request: HttpRequest, number: int) -> HttpResponse:
    refund = get_refund(number)
    original = "original" in request.GET and may_print_original(refund, signed_in(request))
    rows = refund_rows(the_hall(), refund, copy=not original)
    return render(request, "sales/printing/slip.html", {"title": f"Refund {number}", "rows": rows})
