"""These pages are the station of whoever sells raffle tickets or holds the draw."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.database.reading import consistent_read
from core.errors import Refusal
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from hall.web.pages import page, signed_in
from sessions.selectors.sessions import unclosed_sessions
from tickets.breakopens.views.seller import session_chosen
from tickets.raffles.models import RaffleRound, RaffleSale
from tickets.raffles.rules.cards import DECK
from tickets.raffles.selectors.rounds import (
    DRAW_HOLDERS,
    SELLERS,
    get_raffle_sale,
    round_state,
    rounds,
    rounds_of,
    status_of,
)
from tickets.raffles.slips import is_original, ticket_rows

RECENT_SALES = 5
LONGEST_NUMBER = 15
WORKERS = tuple(dict.fromkeys((*SELLERS, *DRAW_HOLDERS)))


def _card(held: RaffleRound) -> dict[str, object]:
    state = round_state(held)
    return {
        "state": state,
        "held": held,
        "stage": RaffleRound.Status(status_of(held)).label,
        "card_name": DECK.get(held.card, ""),
        "cards": [(card, DECK[card]) for card in state.cards_left or ()],
    }


@page("raffles/", *WORKERS, menu=("Stations", "Raffles", 47))
@consistent_read()
def raffle_station(request: HttpRequest) -> HttpResponse:
    staff, problem = signed_in(request), ""
    if typed := request.GET.get("ticket", "").strip():
        problem = "Type the number that is on the ticket."
        if typed.isascii() and typed.isdecimal() and len(typed) <= LONGEST_NUMBER:
            try:
                return redirect("raffle_ticket", get_raffle_sale(int(typed)).number)
            except Refusal as refusal:
                problem = refusal.message
    session = session_chosen(request, staff)
    # A closed session's draw can still be put right.
    asked = request.GET.get("session", "")
    if asked.isascii() and asked.isdecimal() and len(asked) <= LONGEST_NUMBER:
        earlier = rounds().filter(session_id=int(asked)).first()
        session = earlier.session if earlier else session
    mine = RaffleSale.objects.filter(drawer__staff=staff, round__session_id=session and session.id)
    context = {
        "session": session,
        "sessions": sorted(unclosed_sessions(), key=lambda each: each.starts_at),
        "problem": problem,
        "raffles": [_card(each) for each in rounds_of(session)] if session else [],
        "recent": mine.select_related("round").order_by("-number")[:RECENT_SALES],
        "sells": staff.holds(*SELLERS),
        "draws": staff.holds(*DRAW_HOLDERS),
        "pays": staff.holds(PAYMASTER, MANAGER),
        "manages": staff.holds(MANAGER),
    }
    return render(request, "tickets/raffles/station.html", context)


@page("raffle-tickets/<int:ticket>/", *dict.fromkeys((*WORKERS, *OVERSEERS)))
def raffle_ticket(request: HttpRequest, ticket: int) -> HttpResponse:
    sale, staff = get_raffle_sale(ticket), signed_in(request)
    refundable = (*RaffleRound.UNDRAWN, RaffleRound.Status.CANCELLED)
    context = {
        "sale": sale,
        "state": round_state(sale.round),
        "works": staff.holds(*WORKERS),
        "sells": staff.holds(*SELLERS),
        "voids": staff.holds(*SELLERS, PAYMASTER) and sale.round.status in refundable,
        "is_anothers": sale.drawer.staff_id != staff.id,
    }
    return render(request, "tickets/raffles/ticket.html", context)


@page("raffle-tickets/<int:ticket>/print/", *SELLERS)
def raffle_ticket_slip(request: HttpRequest, ticket: int) -> HttpResponse:
    sale = get_raffle_sale(ticket)
    original = "original" in request.GET and is_original(sale, signed_in(request))
    stubs = "stubs" in request.GET or "original" in request.GET  # A late first print needs them.
    rows = ticket_rows(the_hall(), sale, copy=not original, stubs=stubs)
    return render(request, "sales/printing/slip.html", {"title": str(sale), "rows": rows})
