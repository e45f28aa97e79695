"""These pages search, show and print receipts."""

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.errors import Refusal
from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS, PAYMASTER
from hall.web.pages import page, page_of, signed_in
from sales.printing.account import device_rows
from sales.printing.receipt import may_print_original, receipt_rows, taxes_on
from sales.till.selectors.receipts import get_sale
from sales.till.selectors.search import find_sales
from sales.till.selectors.voids import void_payers, why_not_void
from sales.till.shapes.sales import ReceiptQuery
from sales.till.ticket_counter import raffle_lines
from sessions.models import BingoSession, Product
from sessions.selectors.sessions import sessions_to_choose

READERS = (CASHIER, PAYMASTER, *OVERSEERS)
FILTERS = ("session_id", "business_date", "seller_id", "product", "void")


@page("receipts/", *OVERSEERS, menu=("Money", "Receipts", 10))
def receipts(request: HttpRequest) -> HttpResponse:
    problem = ""
    if typed := request.GET.get("receipt"):
        try:
            return redirect("receipt", get_sale(typed).number)
        except Refusal as refusal:
            problem = refusal.message
    query = read_query(ReceiptQuery, {name: request.GET.get(name, "") for name in FILTERS})
    sales = find_sales(query)
    sessions = sessions_to_choose(query.business_date)
    sessions += BingoSession.objects.filter(id=query.session_id or 0).exclude(
        id__in=[each.id for each in sessions]
    )
    context = {
        "page": page_of(request, sales),
        "standing": sales.filter(voided_at=None).aggregate(
            count=Count("id"), cents=Sum("total_cents", default=0)
        ),
        "query": query,
        "problem": problem,
        "sessions": [(each.id, str(each)) for each in sessions],
        "sellers": [(s.id, s.name) for s in Staff.objects.all() if s.holds(CASHIER, MANAGER)],
        "products": Product.objects.values_list("code", "name"),
    }
    return render(request, "sales/till/receipts.html", context)


@page("receipts/<int:number>/", *READERS)
def receipt(request: HttpRequest, number: int) -> HttpResponse:
    sale = get_sale(number)
    lines = list(sale.lines.all())
    context = {
        "sale": sale,
        "raffles": raffle_lines(sale, lines),
        "added_taxes": taxes_on(lines, included=False),
        "included_taxes": taxes_on(lines, included=True),
        "sells": signed_in(request).holds(CASHIER, MANAGER),
        "oversees": signed_in(request).holds(*OVERSEERS),
        "cannot_void": why_not_void(sale),
        "void_payers": void_payers(sale, signed_in(request)),
        "void_payer": next(iter(void_payers(sale, signed_in(request))), ""),
    }
    return render(request, "sales/till/receipt.html", context)


@page("receipts/<int:number>/print/", *READERS)
def receipt_slip(request: HttpRequest, number: int) -> HttpResponse:
    sale = get_sale(number)
    original = "original" in request.GET and may_print_original(sale, signed_in(request))
    first = "original" in request.GET and sale.seller_id == signed_in(request).id
    rows = receipt_rows(the_hall(), sale, copy=not original, first=first)
    rows += device_rows(the_hall(), sale.player, signed_in(request), request)
    return render(request, "sales/printing/slip.html", {"title": f"Receipt {number}", "rows": rows})
