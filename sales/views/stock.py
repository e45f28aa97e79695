from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Perm
from games.plans import Colour
from hall.roles import CASHIER, MANAGER, OVERSEERS, PAYMASTER, RUNNER
from hall.selectors.staff import people_who_hold
from hall.web.pages import page, page_of, signed_in
from sales.rules.runs import spelled
from sales.selectors.paper_flags import paper_flags
from sales.selectors.stock import get_lot, lots, paper_held, paper_tallies
from sessions.models import Product
from sessions.selectors.sessions import get_session, unclosed_sessions


@page("stock/", *OVERSEERS, PAYMASTER, menu=("Money", "Paper stock", 20))
def paper_stock(request: HttpRequest) -> HttpResponse:
    used_up = "used" in request.GET
    found = lots().filter(on_hand=0).order_by("-id") if used_up else lots().exclude(on_hand=0)
    shown = page_of(request, found.prefetch_related("counts"))
    context = {
        "keeps": signed_in(request).holds(MANAGER, PAYMASTER),
        "used_up": used_up,
        "page": shown,
        "rows": [(lot, spelled(lot.in_store), list(lot.counts.all())[-1:]) for lot in shown],
        "sessions": unclosed_sessions(),
        "products": dict(Product.objects.values_list("code", "name")),
        "perms": Perm.objects.all(),
        "colours": {colour: colour.title() for colour in get_args(Colour) if colour},
    }
    return render(request, "sales/stock/on_hand.html", context)


@page("stock/<int:lot_id>/", *OVERSEERS, PAYMASTER)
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


@page("stock/sessions/<int:session_id>/", *OVERSEERS, PAYMASTER)
def session_paper(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    for_sale = lots().filter(product__in=session.offers.values("code")).exclude(on_hand=0)
    context = {
        "keeps": signed_in(request).holds(MANAGER, PAYMASTER),
        "session": session,
        "flags": paper_flags(session.id),
        "held": paper_held(session.id),
        "tallies": paper_tallies(session),
        "store": [(lot, spelled(lot.in_store)) for lot in for_sale],
        "sellers": people_who_hold(CASHIER, RUNNER, MANAGER),
    }
    return render(request, "sales/stock/session.html", context)
