"""These pages list the pots and edit their settings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from games.models import Program
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from hall.web.pages import page, signed_in
from progressives.models import Pot
from progressives.rules.money import must_go
from progressives.rules.places import parts_of
from progressives.rules.plan import PotPlan
from progressives.rules.standard import POTS
from progressives.rules.state import Occasion
from progressives.selectors.approvals import is_example
from progressives.selectors.play_offs import next_play_off, past_play_off
from progressives.selectors.pots import games_by_address, get_pot, standing_of, standings
from progressives.selectors.unrefunded import uncompleted_plays, unrefunded_shares
from progressives.shapes.pots import PotStanding
from progressives.views.choices import choices, shown_when
from sessions.models import Product, SessionType
from sessions.selectors.schedule import business_date_now


@page("pots/", PAYMASTER, *OVERSEERS, menu=("Money", "Pots", 50))
def pot_list(request: HttpRequest) -> HttpResponse:
    games, today = games_by_address(), business_date_now()
    stored = {pot.code: pot for pot in Pot.objects.all()}

    def card(pot: PotStanding) -> dict[str, Any]:
        on_parts = [place.part.rpartition("/")[0] for place in pot.places.parts]
        addresses = pot.places.games if pot.settings.lucky else on_parts
        count = format_html("<b>{}</b>", pot.count)
        row = stored[pot.code]
        occasion = Occasion(today, play_off_on=past_play_off(row, today))
        return dict(pot) | {
            "terms": format_html(pot.settings.wording.posted, count=count),
            "must_go": must_go(pot.settings, row.state, occasion),
            "next_play_off": next_play_off(row, today),
            "games": list(dict.fromkeys(games[at].name for at in addresses)),
            "example_approval": is_example(pot.approval) and not pot.retired,
        }

    context = {
        "pots": [card(pot) for pot in sorted(standings(), key=lambda pot: pot.retired)],
        "unrefunded": unrefunded_shares(uncompleted_plays()),
        "may_change": signed_in(request).holds(MANAGER),
    }
    return render(request, "progressives/pots.html", context)


def _programs(code: str) -> list[dict[str, Any]]:
    others = {pot.code: pot.name for pot in Pot.objects.filter(retired=False).exclude(code=code)}
    programs = []
    for program in Program.objects.order_by("id"):
        games = {f"{program.code}/{game.code}": game for game in program.game_plans}
        real = {address: game for address, game in games.items() if not game.mock}
        ticks = [(at, game.name, parts_of(at, game)) for at, game in real.items()]
        parts = [
            {
                "address": at,
                "label": f"{game.name}: {part.pattern}, {part.prize.brief()} · {program.name}",
                "taken_by": others.get(part.pot or ""),
            }
            for address, game in real.items()
            for at, part in parts_of(address, game).items()
        ]
        programs.append({"name": program.name, "games": ticks, "parts": parts})
    return programs


def _form(request: HttpRequest, plan: PotPlan, pot: PotStanding | None = None) -> HttpResponse:
    context = {
        "pot": pot,
        "plan": plan,
        "standard": POTS,
        "choices": choices(),
        "when": shown_when(),
        "capped_consolation": plan.model_dump(mode="json")["capped_consolation"],
        "programs": _programs(pot.code if pot else ""),
        "products": Product.objects.exclude(kind="goods").values_list("code", "name"),
        "session_types": SessionType.objects.values_list("code", "name"),
    }
    return render(request, "progressives/pot_form.html", context)


@page("pots/new/", MANAGER)
def new_pot(request: HttpRequest) -> HttpResponse:
    like = (plan for plan in POTS if plan.code == request.GET.get("like"))
    return _form(request, next(like, PotPlan.model_construct(code="", name="")))


@page("pots/<slug:code>/edit/", MANAGER)
def edit_pot(request: HttpRequest, code: str) -> HttpResponse:
    pot = standing_of(get_pot(code))
    return _form(request, pot.settings, pot)
