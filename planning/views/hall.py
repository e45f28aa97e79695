"""These pages edit the hall's details, house rules and written policies."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.versions import version_of
from hall.details.selectors.hall import the_hall
from hall.policies.models import Policy
from hall.policies.samples import SAMPLE_POLICIES
from hall.provinces.registry import province_choices
from hall.staff.roles import MANAGER
from hall.time_zones import zone_choices
from hall.web.pages import page
from planning.selectors.clauses import clauses_to_write, keys_set_aside
from planning.selectors.hall import house_rules, saved_hall_details
from planning.shapes.hall import HouseRule
from sessions.models import BingoSession


class Elsewhere(NamedTuple):
    """This points the house rules page to a rule that is set on another page."""

    title: str
    description: str
    place: str
    url: str


_POTS = ("Pots", "/pots/")
RULES_ELSEWHERE = [
    Elsewhere(
        "What can be bought without a regular book",
        "A player needs a regular book to buy anything else, unless the product is exempt.",
        "Products",
        "/products/",
    ),
    Elsewhere(
        "Whether a lucky-number pot can be won twice in a session",
        "Once is usual. A hall can let a later win take the pot's minimum.",
        *_POTS,
    ),
    Elsewhere(
        "What a MUST GO pays",
        "The whole pot, or only the amount that set it off, with the rest starting the next pot.",
        *_POTS,
    ),
    Elsewhere(
        "When no MUST GO winner holds a ticket",
        "Play goes on for ticket holders, or the pot is carried over.",
        *_POTS,
    ),
    Elsewhere(
        "What happens to the consolation after a jackpot",
        "Play goes on for it, or the jackpot's winners get both.",
        *_POTS,
    ),
    Elsewhere(
        "Which sessions share a pot and its count",
        "Several can raise one count, or one session can have a pot of its own.",
        *_POTS,
    ),
]


@page("hall-details/", MANAGER, menu=("Hall", "Hall details", 5))
def hall_details(request: HttpRequest) -> HttpResponse:
    context = {
        "version": saved_hall_details().version,
        "zones": zone_choices(the_hall().time_zone),
        "jurisdictions": province_choices(),
        "has_played": BingoSession.objects.exists(),
    }
    return render(request, "planning/hall_details.html", context)


@page("house-rules/", MANAGER, menu=("Set-up", "House rules", 70))
def house_rules_page(request: HttpRequest) -> HttpResponse:
    groups: dict[str, list[HouseRule]] = {}
    held = house_rules()
    offers_turbo = the_hall().jurisdiction.allows_software_draw
    for rule in held.rules:
        if offers_turbo or not rule.name.startswith("turbo_"):
            groups.setdefault(rule.group, []).append(rule)
    context = {
        "groups": list(groups.items()),
        "version": held.version,
        "elsewhere": RULES_ELSEWHERE,
    }
    return render(request, "planning/house_rules.html", context)


@page("policies/", MANAGER, menu=("Set-up", "Written policies", 72))
def policies(request: HttpRequest) -> HttpResponse:
    held = list(Policy.objects.all())
    lacking = {plan.key for plan in SAMPLE_POLICIES} - {policy.key for policy in held}
    return render(
        request,
        "planning/policies.html",
        {
            "policies": held,
            "order_version": version_of([policy.key for policy in held]),
            "lacking": lacking,
            "to_write": len(clauses_to_write()),
            "set_aside": keys_set_aside(),
        },
    )
