"""This page shows one deal, and offers each person what they can do with it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.database.reading import consistent_read
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from hall.staff.selectors import people_who_hold
from hall.web.pages import page, signed_in
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import last_session_by, sessions_to_choose
from tickets.breakopens.selectors import deals
from tickets.breakopens.selectors.deals import SELLERS
from tickets.breakopens.selectors.events import deciding_game, games_to_choose, is_due, pots_to_win
from tickets.breakopens.selectors.types import pot_names
from tickets.breakopens.views.seller import session_chosen


@page("break-opens/<int:deal_id>/", *SELLERS, PAYMASTER, *OVERSEERS)
@consistent_read()
def break_open_deal(request: HttpRequest, deal_id: int) -> HttpResponse:
    staff, deal = signed_in(request), deals.get_deal(deal_id)
    state, manages = deals.deal_state(deal_id), staff.holds(MANAGER)
    last = state.counts[-1] if state.counts else None
    turn = last if last and last.unsold is None else None
    theirs = manages or bool(last and last.staff_id == staff.id)
    opened = bool(turn or state.totals.sold)
    session = session_chosen(request, staff)
    context = {
        "deal": deal,
        "state": state,
        "further_prizes": deal.plan.further_prizes(pot_names()),
        "session": session,
        # A winner who comes between sessions is put on the last one.
        "slip_session": session or last_session_by(business_date_now()),
        "turn": turn,
        "manages": manages,
        "oversees": staff.holds(*OVERSEERS),
        "sells": staff.holds(*SELLERS),
        "theirs": theirs,
        "opened": opened,
        "on_sale": not turn and deal.tickets_left and not deal.withdrawn_on,
        "makes_slips": opened and (theirs or staff.holds(PAYMASTER)),
        "decides": opened and staff.holds(PAYMASTER, MANAGER),
        "due": is_due(deal),
        "game": deciding_game(deal),
        "games": games_to_choose(session),
        "pots": [(pot.code, pot.name) for pot in pots_to_win(deal)],
        "sellers": people_who_hold(*SELLERS),
        "sessions": [(each.id, str(each)) for each in sessions_to_choose(None)] if manages else [],
        "entries": deal.entries.select_related("actor", "session").order_by("-id"),
    }
    return render(request, "tickets/breakopens/deal.html", context)
