"""These pages list and edit programs."""

from dataclasses import asdict
from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Pattern, Perm, Program
from games.plans import Colour
from games.rules.free_numbers import FREE_NUMBERS
from games.rules.linking import linked_products
from games.selectors.linking import link_plans
from games.selectors.programs import program_plans, programs_to_come
from games.timing import Timing
from hall.staff.roles import MANAGER
from hall.web.pages import page
from planning.rules.named_games import NAMED_GAMES
from planning.selectors import programs as read
from progressives.models import Pot
from progressives.views.choices import choices_for_a_game
from sessions.models import Product, SessionType

WAYS_SHOWN = 12


@page("programs/", MANAGER, menu=("Set-up", "Programs", 40))
def programs(request: HttpRequest) -> HttpResponse:
    names = dict(SessionType.objects.values_list("code", "name"))
    plans, saved = programs_to_come(), program_plans()
    rows = []
    for plan, as_saved in zip(plans, saved, strict=True):
        review = read.review(plan)
        errors = [each for each in review.findings if each.level == "error"]
        sessions = ", ".join(names[code] for code in plan.session_types)
        idle = "No longer played" if as_saved.session_types else "Not in use"
        played = f"{sessions} {plan.when.words()}" if sessions else idle
        rows.append((plan, played, review, errors))
    context = {
        "rows": rows,
        "lacking": [
            name for code, name in names.items() if not any(code in p.session_types for p in plans)
        ],
    }
    return render(request, "planning/programs.html", context)


@page("programs/new/", MANAGER)
def new_program(request: HttpRequest) -> HttpResponse:
    unserved = dict(SessionType.objects.filter(program_uses=None).values_list("code", "name"))
    name = next(iter(unserved.values()), "")
    return _editor(request, {"name": name, "session_types": list(unserved), "games": []})


@page("programs/<slug:code>/", MANAGER)
def program_page(request: HttpRequest, code: str) -> HttpResponse:
    saved = read.with_version(read.get_program(code).plan)
    return _editor(request, saved.model_dump(mode="json"))


@page("programs/<slug:code>/copy/", MANAGER)
def copy_program(request: HttpRequest, code: str) -> HttpResponse:
    program: Program = read.get_program(code)
    games = [game.model_dump(mode="json") for game in program.game_plans]
    return _editor(
        request, {"name": f"{program.name[:53]} (copy)", "session_types": [], "games": games}
    )


def _editor(request: HttpRequest, program: dict[str, Any]) -> HttpResponse:
    program = {"when": Timing().model_dump(mode="json")} | program
    return render(request, "planning/program.html", {"program": program, "stock": editor_stock()})


def editor_stock() -> dict[str, Any]:
    """Return what the editor's lists offer."""
    return {
        "sessions": list(SessionType.objects.values("code", "name")),
        "products": list(
            Product.objects.exclude(kind="goods").values(
                "code", "name", "kind", "faces_per_page", "pay_level_bp"
            )
        ),
        "played": [
            paper.product
            for plan in program_plans()
            for game in plan.games
            for paper in game.papers
        ],
        "perms": list(Perm.objects.values("name", "dual")),
        "patterns": [
            {"name": each.name, "group": each.group, "ways": each.ways[:WAYS_SHOWN]}
            for each in Pattern.objects.all()
        ],
        "pots": [
            {
                "code": pot.code,
                "name": pot.name,
                "lucky": pot.plan.lucky,
                "retired": pot.retired,
                "ticket": pot.plan.ticket,
                "can_be_must_go": pot.plan.can_be_must_go,
            }
            for pot in Pot.objects.all()
            if pot.plan.on_bingo
        ],
        "links": _links_offered(),
        "free_numbers": [(kind.key, kind.title) for kind in FREE_NUMBERS],
        "named_games": [
            [group, [asdict(game) | {"combines": game.combines} for game in games]]
            for group, games in NAMED_GAMES.items()
        ],
        "pot_choices": choices_for_a_game(),
        "colours": [colour for colour in get_args(Colour) if colour],
    }


def _links_offered() -> list[dict[str, Any]]:
    """List the hall's links, each with the products that its programs already sell for it."""
    links = link_plans()
    sold = linked_products(game for plan in program_plans() for game in plan.games) if links else {}
    return [
        asdict(link) | {"products": [product for product in sold if sold[product] == code]}
        for code, link in links.items()
    ]
