"""These selectors name the codes that the ledger holds, and offer them as filters.

Given a request, each function returns the names of its dates, as the signed packs have them. With
none, it returns today's.
"""

from calendar import day_name
from collections import defaultdict
from typing import Any

from django.db.models import Max, QuerySet

from floor.stage.side_games import side_games
from games.models import Game
from games.prizes.side import SIDE_PRIZE_TITLES
from hall.details.selectors.past_names import (
    HALL,
    PastNames,
    joined,
    past_hall_names,
    past_staff_names,
)
from hall.staff.models import Staff
from progressives.models import Pot
from progressives.selectors.history import pot_names_between
from reports.framework import Filter, ReportRequest
from reports.selectors.books import sessions_held
from sessions.models import BingoSession, Offer, Product, SessionType

LINK_POT = "A link's pot"  # What the hall puts in or gets back apart from any game.
_SIDE_GAMES = {game.ledger_code: game.name for game in side_games()}


def _as_copied(copies: QuerySet[Any], request: ReportRequest) -> dict[str, str]:
    """Return the names in the copies of the set-up that these sessions opened with."""
    found = copies.filter(session__in=sessions_held(request)).values_list("code", "name")
    names = defaultdict(list)
    for code, name, _ in found.annotate(latest=Max("id")).order_by("latest"):
        names[code].append(name)
    return {code: joined(each) for code, each in names.items()}


def _as_signed(past: PastNames, request: ReportRequest) -> dict[Any, str]:
    """Return the names as these sessions closed, or with no session, as the dates ended."""
    closes = list(sessions_held(request).values_list("closing_entry_number", flat=True))
    return {
        key: joined(past.at_entries(key, closes) or [past.before(key, request.moments[1])])
        for key in past.today
    }


def product_names(request: ReportRequest | None = None) -> dict[str, str]:
    """Return the products in the till's order, and then those that are no longer sold."""
    names = dict(Product.objects.values_list("code", "name"))
    retired = Offer.objects.exclude(code__in=list(names)).values_list("code")
    names |= dict(retired.annotate(Max("name")).order_by("code"))
    return names | (_as_copied(Offer.objects.all(), request) if request else {}) | _SIDE_GAMES


def game_names(request: ReportRequest | None = None) -> dict[str, str]:
    latest = Game.objects.values("code").annotate(latest=Max("id")).order_by().values("latest")
    games = dict(Game.objects.filter(id__in=latest).values_list("code", "name"))
    games |= _as_copied(Game.objects.all(), request) if request else {}
    return {"door_prizes": "Door prizes", **SIDE_PRIZE_TITLES, **games, **_SIDE_GAMES}


def pot_names(request: ReportRequest | None = None) -> dict[str, str]:
    if request:
        return pot_names_between(*request.dates)
    return {pot.code: pot.name for pot in Pot.objects.all()}


def staff_names(request: ReportRequest | None = None) -> dict[int, str]:
    if request:
        return _as_signed(past_staff_names(), request)
    return dict(Staff.objects.values_list("id", "name"))


def session_type_names(request: ReportRequest | None = None) -> dict[str, str]:
    today = dict(SessionType.objects.values_list("code", "name"))
    if request is None:
        return today
    past = PastNames(
        today,
        {"setup.session_type_saved": lambda facts: (facts["code"], facts["name"])},
        within=["setup.session_type_added", "setup.session_type_renamed"],
    )
    return _as_signed(past, request)


def hall_name(request: ReportRequest) -> str:
    return _as_signed(past_hall_names(), request)[HALL]


def _session_name(session_id: str) -> str:
    if not int(session_id):
        return "none"
    return str(BingoSession.objects.filter(id=int(session_id)).first() or "none of that number")


SESSION_TYPE = Filter(
    "session_type", "Type of session", session_type_names, as_then=session_type_names
)
SESSION = Filter("session_id", "Session", kind="number", hidden=True, describe=_session_name)
WEEKDAY = Filter("weekday", "Day of the week", lambda: {name.lower(): name for name in day_name})
PRODUCT = Filter("product", "Product", product_names, as_then=product_names)
POT = Filter("pot", "Pot", pot_names, as_then=pot_names)
PERSON = Filter("staff_id", "Person", staff_names, blank="Everyone", as_then=staff_names)
