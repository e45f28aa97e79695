"""This page shows each link's statements and pot, and is where the halls settle up."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import debt_on
from accounting.expenses.selectors.vouchers import listed_vouchers
from core.database.reading import consistent_read
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import menu_for, page, signed_in
from links.books.selectors.accounts import books_of
from links.books.shapes import LinkBooks
from links.joining.models import Link
from sessions.selectors.schedule import business_date_now

VOUCHERS_SHOWN = 20


def _months(books: LinkBooks) -> dict[str, str]:
    """Return the months that a new statement may be for. The first is the likeliest."""
    this = business_date_now().replace(day=1)
    stated = books.statements[0].month if books.statements else date.min
    last = (this - timedelta(days=1)).replace(day=1)
    months = {max(day.replace(day=1), stated) for day in books.to_state}
    months |= {last} if months and min(months) < last else set()
    over = sorted((each for each in months if each < this), reverse=True)
    names = {str(each): f"{each:%B %Y}" for each in over}
    return names | {str(this): f"{this:%B %Y}, so far"}


def _shown(link: Link) -> dict[str, Any]:
    books = books_of(link)
    return {
        "link": link,
        "books": books,
        "months": _months(books),
        "debts": [debt_on(each) for each in books.accounts if each.due_cents],
        "gone": {each.hall: each for each in books.accounts if each.ended},
        "pot_kinds": {"seed": "A seed, at this hall's cost"}
        | ({} if link.booked_games.exists() else {"opening": "An opening balance"})
        | {"taken_back": "Take back what this hall put in"},
    }


@page("link-money/", *OVERSEERS)
def link_money(request: HttpRequest) -> HttpResponse:
    latest = Voucher.objects.filter(account__startswith="link:").order_by("-id")[:VOUCHERS_SHOWN]
    with consistent_read():
        context = {
            "links": [_shown(link) for link in Link.objects.all()],
            "vouchers": listed_vouchers(Voucher.objects.filter(id__in=latest))[::-1],
            "ways": {"pay": "This hall pays it", "collect": "This hall collects it"},
            "manages": signed_in(request).holds(MANAGER),
            "menu": menu_for(request, the_hall(), under=reverse("month_end")),
        }
    return render(request, "accounting/linked_halls/link_money.html", context)
