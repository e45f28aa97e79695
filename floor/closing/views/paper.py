"""This page accounts for a session's paper, seller by seller."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.closing.selectors.paper import paper_of
from hall.web.pages import page, signed_in
from sales.stock.selectors.stock import KEEPERS, READERS
from sessions.selectors.sessions import get_session


@page("stock/sessions/<int:session_id>/", *READERS)
def session_paper(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    paper, sellers = paper_of(session), defaultdict(list)
    for tally in paper.tallies:
        whose = tally.staff_id, tally.product
        held = [each for each in paper.held if (each.staff_id, each.product) == whose]
        sellers[tally.staff_id, tally.staff_name].append((tally, held))
    context = {
        "keeps": signed_in(request).holds(*KEEPERS),
        "session": session,
        "flags": paper.flags,
        "floor_refunds": paper.floor_refunds,
        "holders": {each.staff_id for each in paper.held},
        "sellers": [(*seller, rows) for seller, rows in sellers.items()],
    }
    return render(request, "floor/closing/paper.html", context)
