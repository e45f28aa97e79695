"""This page gives a month's files for the bookkeeper, and maps the accounts that they use."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounting.expenses.categories import NAMES_BY_ACCOUNT
from accounting.exports.plans import BookAccount, BookkeepingPlan, title_of
from accounting.exports.programs import PROGRAMS
from accounting.exports.selectors import bookkeeping, export_of, journals_of, listing_of
from accounting.month_end.selectors import month_in_hand
from accounting.month_end.shapes import MonthQuery
from core.database.reading import consistent_read
from core.web.api import read_query
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from ledger import accounts
from progressives.models import Pot
from sessions.models import Product
from sessions.selectors.charities import month_of
from tickets.breakopens.selectors.types import ticket_plans


class Row(NamedTuple):
    key: str
    title: str
    own: BookAccount
    lacking: bool


class Family(NamedTuple):
    row: Row
    nature: str
    members: list[Row]
    any_member_mapped: bool


def _members(plan: BookkeepingPlan) -> dict[str, str]:
    """Name the accounts that can be set apart from their family, and any that already are."""
    names = {key: key.partition(":")[2] for key in plan.accounts if ":" in key}
    names |= NAMES_BY_ACCOUNT
    for code, name, kind in Product.objects.values_list("code", "name", "kind"):
        names[accounts.goods(code) if kind == "goods" else accounts.sales(code)] = name
    for pot in Pot.objects.all():
        names |= {accounts.pot(pot.code): pot.name, accounts.seed(pot.code): pot.name}
    for ticket in ticket_plans():
        names[accounts.break_open_sales(ticket.code)] = ticket.name
        names[accounts.break_open_prizes(ticket.code)] = ticket.name
    return names


def _families(plan: BookkeepingPlan, lacking: Collection[str]) -> Mapping[str, Family]:
    def row(key: str, title: str) -> Row:
        return Row(key, title, plan.own(key), key in lacking)

    members, families = _members(plan), {}
    for kind, (nature, _) in accounts.KINDS.items():
        rows = [row(key, name) for key, name in members.items() if accounts.kind_of(key) == kind]
        mapped = any(each.key in plan.accounts for each in rows)
        families[kind] = Family(row(kind, title_of(kind)), nature.capitalize(), rows, mapped)
    return families


@page("bookkeeper/", *OVERSEERS, menu=("Money", "Bookkeeper's files", 75))
def bookkeeper(request: HttpRequest) -> HttpResponse:
    first, last = month_of(read_query(MonthQuery, request.GET.dict()).month or month_in_hand())
    context: dict[str, Any] = {}
    with consistent_read():
        plan = bookkeeping()
        export = export_of(first) if plan.program else None
        journals = export.from_ledger if export else journals_of(first, last)
        if export:
            context |= {"program": export.program, "listing": listing_of(export)}
        if export and export.signed:
            again = export_of(first, remap=True)
            contents = [
                [] if e.unmapped else [f.content for f in e.files()] for e in (export, again)
            ]
            context["remapped"] = listing_of(again) if contents[0] != contents[1] else None
        families = _families(plan, export.unmapped if export else ())
    used = {accounts.kind_of(account) for journal in journals for account in journal.debits}
    context |= {
        "month": first,
        "plan": plan,
        "programs": {key: program.title for key, program in PROGRAMS.items()},
        "used": [family for kind, family in families.items() if kind in used],
        "unused": [family for kind, family in families.items() if kind not in used],
        "manages": signed_in(request).holds(MANAGER),
    }
    return render(request, "accounting/exports/bookkeeper.html", context)
