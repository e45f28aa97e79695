"""This page lists the Braille cards, and which are on loan."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import BrailleCard
from hall.staff.roles import CASHIER, MANAGER
from hall.web.pages import page, signed_in
from sales.stock.selectors.braille import loans_in
from sessions.selectors.sessions import open_sessions


@page("braille/", CASHIER, MANAGER, menu=("Tonight", "Braille cards", 62))
def braille_cards(request: HttpRequest) -> HttpResponse:
    out = {loan.card_id: loan.sale for each in open_sessions() for loan in loans_in(each.id)}
    context = {
        "manages": signed_in(request).holds(MANAGER),
        "cards": [
            (card, [held[0] if held else 0 for held in card.squares], out.get(card.id))
            for card in BrailleCard.objects.all()
        ],
    }
    return render(request, "sales/stock/braille.html", context)
