"""These are the back office's pages for setting raffles up."""

from calendar import day_name

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER
from hall.web.pages import page
from sessions.models import SessionType
from tickets.raffles.models import Raffle
from tickets.raffles.rules.cards import DECK, THE_ACE
from tickets.raffles.rules.kinds import RAFFLE_KINDS
from tickets.raffles.selectors.raffles import get_raffle, raffle_state


@page("raffle-types/", MANAGER, menu=("Set-up", "Raffle set-up", 36))
def raffle_list(request: HttpRequest) -> HttpResponse:
    states = [raffle_state(each) for each in Raffle.objects.all()]
    return render(request, "tickets/raffles/list.html", {"raffles": states})


def _form(request: HttpRequest, held: Raffle | None) -> HttpResponse:
    context = {
        "plan": held and held.plan,
        "version": held.version if held else "",
        "kinds": [(kind.key, kind.title) for kind in RAFFLE_KINDS],
        "session_types": SessionType.objects.values_list("code", "name"),
        "weekdays": list(enumerate(day_name)),
        "cards": [(code, name) for code, name in DECK.items() if code != THE_ACE],
    }
    return render(request, "tickets/raffles/form.html", context)


@page("raffle-types/new/", MANAGER)
def new_raffle(request: HttpRequest) -> HttpResponse:
    return _form(request, None)


@page("raffle-types/<slug:code>/edit/", MANAGER)
def edit_raffle(request: HttpRequest, code: str) -> HttpResponse:
    return _form(request, get_raffle(code))
