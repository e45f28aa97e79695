"""These pages show the paper in stock, and issue it and take it back."""

from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import find
from games.models import Perm
from games.plans import Colour
from hall.staff.roles import CASHIER, MANAGER, RUNNER
from hall.staff.selectors import people, people_who_hold
from hall.web.pages import page, page_of, signed_in
from sales.stock.rules import spelled
from sales.stock.selectors.stock import KEEPERS, READERS, get_lot, lots, paper_held
from sessions.models import Product
from sessions.selectors.sessions import get_session, unclosed_sessions


@page("stock/", *READERS, menu=("Money", "Paper stock", 20))
def paper_stock(request: HttpRequest) -> HttpResponse:
    used_up = "used" in request.GET
    found = lots().filter(on_hand=0).order_by("-id") if used_up else lots().exclude(on_hand=0)
    shown = page_of(request, found.prefetch_related("counts"))
    context = {
        "keeps": signed_in(request).holds(*KEEPERS),
        "used_up": used_up,
        "page": shown,
        "rows": [(lot, spelled(lot.in_store), list(lot.counts.all())[-1:]) for lot in shown],
        "sessions": unclosed_sessions(),
        "products": dict(Product.objects.exclude(kind="goods").values_list("code", "name")),
        "perms": Perm.objects.all(),
        "colours": {colour: colour.title() for colour in get_args(Colour) if colour},
    }
    return render(request, "sales/stock/on_hand.html", context)


@page("stock/<int:lot_id>/", *READERS)
def paper_lot(request: HttpRequest, lot_id: int) -> HttpResponse:
    lot = get_lot(lot_id)
    context = {
        "manages": signed_in(request).holds(MANAGER),
        "lot": lot,
        "in_store": spelled(lot.in_store),
        "moves": lot.moves.select_related("session", "holder", "actor").order_by("-id"),
        "counts": lot.counts.select_related("actor").order_by("-id"),
    }
    return render(request, "sales/stock/lot.html", context)


@page("stock/sessions/<int:session_id>/issue/", *KEEPERS)
def issue_paper(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    places = dict(session.offers.values_list("code", "position"))
    for_sale = lots().filter(product__in=places).exclude(on_hand=0)
    context = {
        "session": session,
        "sellers": people_who_hold(CASHIER, RUNNER, MANAGER),
        "piles": [
            {"lot_id": lot.id, "paper": lot, "numbers": spelled([run]), "first": run[0]}
            for lot in sorted(for_sale, key=lambda lot: places[lot.product])
            for run in lot.in_store
        ],
    }
    return render(request, "sales/stock/handover.html", context)


@page("stock/sessions/<int:session_id>/return/<int:staff_id>/", *KEEPERS)
def return_paper(request: HttpRequest, session_id: int, staff_id: int) -> HttpResponse:
    session, seller = get_session(session_id), find(people(), "such person", id=staff_id)
    places = dict(session.offers.values_list("code", "position"))
    context = {
        "session": session,
        "seller": seller,
        "piles": [
            {"lot_id": held.lot_id, "paper": held, "numbers": spelled([run]), "last": run[1]}
            for held in sorted(paper_held(session.id, seller), key=lambda it: places[it.product])
            for run in held.runs
        ],
    }
    return render(request, "sales/stock/handover.html", context)
