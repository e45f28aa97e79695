"""These pages show a month's vouchers with what is left to pay, and one voucher's slip."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.expenses.categories import FORM_CHOICES
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import unsettled_debts
from accounting.expenses.selectors.vouchers import listed_voucher, listed_vouchers
from accounting.expenses.shapes import ListedVoucher, VoucherQuery
from core.money import dollars
from core.web.api import read_query
from hall.backups import numbering
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sales.cash.selectors.drawers import drawers
from sales.printing.slips import RULE, Row, letterhead, local_time
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import get_session, sessions_to_choose

# A counted drawer is offered for this long, for a receipt that is handed in late.
DRAWERS_OFFERED_FOR = timedelta(days=3)


def _drawer_choices(session_id: int | None) -> dict[int, str]:
    lately = Q(session__business_date__gte=business_date_now() - DRAWERS_OFFERED_FOR)
    offered = drawers().filter(Q(closed_at=None) | lately | Q(session_id=session_id or 0))
    return {
        each.id: f"{each.staff.name}, {each.session}{' (counted)' if each.closed_at else ''}"
        for each in offered.order_by("-session__starts_at", "id")
    }


@page("expenses/", *OVERSEERS, menu=("Money", "Expenses", 12))
def expenses(request: HttpRequest) -> HttpResponse:
    query = read_query(VoucherQuery, request.GET.dict())
    asked = get_session(query.session_id) if query.session_id else None
    first, last = month_of(query.month or business_date_now())
    booked = Voucher.objects.filter(
        Q(business_date__range=(first, last)) | Q(session_id=query.session_id or 0)
    )
    context = {
        "month": first,
        "vouchers": listed_vouchers(booked)[::-1],
        "debts": unsettled_debts(),
        **FORM_CHOICES,
        "sources": Voucher.Source.choices,
        "drawers": _drawer_choices(query.session_id),
        "sessions": {
            each.id: str(each)
            for each in sessions_to_choose(asked.business_date if asked else None)
        },
        "session_id": query.session_id,
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "accounting/expenses/expenses.html", context)


def _slip(voucher: ListedVoucher) -> list[Row]:
    hall, goes_out = the_hall(), voucher.out_cents > 0
    facts = {
        "To" if goes_out else "From": voucher.payee,
        "Reference": voucher.reference,
        "Out of" if goes_out else "Into": voucher.source_name,
        "Session": voucher.session_name,
        "Charity": voucher.charity,
        "Entered by": voucher.by,
        "Approved by": voucher.witness,
    }
    return [
        *letterhead(hall, voucher.at),
        Row("centre", f"{Voucher.Kind(voucher.kind).label}: voucher {voucher.id}"),
        *([Row("stamp", "REVERSED")] if voucher.reversed_by else []),
        Row("centre", local_time(hall, voucher.at)),
        RULE,
        Row("line", "For", voucher.what),
        *(Row("line", name, words) for name, words in facts.items() if words),
        *([Row("note", voucher.remark)] if voucher.remark else []),
        RULE,
        Row("total", "Paid out" if goes_out else "Taken in", dollars(voucher.amount_cents)),
        Row("signature", "Received by"),
    ]


@page("vouchers/<int:voucher_id>/print/", *OVERSEERS)
def voucher_slip(request: HttpRequest, voucher_id: int) -> HttpResponse:
    numbering.refuse_if_skipped(numbering.VOUCHERS, voucher_id)
    context = {"title": "Voucher", "rows": _slip(listed_voucher(voucher_id))}
    return render(request, "sales/printing/slip.html", context)
