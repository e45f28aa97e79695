"""Today's names for the codes that the ledger holds, and the filters that offer them."""

from calendar import day_name

from django.db.models import Max

from games.models import Game
from hall.models import Staff
from progressives.models import Pot
from reports.framework import Filter
from sessions.models import BingoSession, Offer, Product, SessionType
from turbo import rules as turbo
from turbo.models import TurboGame

_TURBO = {turbo.CODE: turbo.NAME}


def product_names() -> dict[str, str]:
    """In the till's order, and then those that are no longer sold."""
    names = dict(Product.objects.values_list("code", "name"))
    retired = Offer.objects.exclude(code__in=list(names)).values_list("code")
    return names | dict(retired.annotate(Max("name")).order_by("code")) | _TURBO


def game_names() -> dict[str, str]:
    latest = Game.objects.values("code").annotate(latest=Max("id")).order_by().values("latest")
    games = dict(Game.objects.filter(id__in=latest).values_list("code", "name")) | _TURBO
    return {"door_prizes": "Door prizes", **games}


def pot_names() -> dict[str, str]:
    names = {pot.code: pot.settings["name"] for pot in Pot.objects.all()}
    built = TurboGame.objects.filter(pot_added_cents__gt=0).exists()
    return names | {turbo.CODE: turbo.POT} if built else names


def staff_names() -> dict[int, str]:
    return dict(Staff.objects.values_list("id", "name"))


def session_type_names() -> dict[str, str]:
    return dict(SessionType.objects.values_list("code", "name"))


def _session_name(session_id: str) -> str:
    if not int(session_id):
        return "none"
    return str(BingoSession.objects.filter(id=int(session_id)).first() or "none of that number")


SESSION_TYPE = Filter("session_type", "Type of session", session_type_names)
SESSION = Filter("session_id", "Session", kind="number", hidden=True, describe=_session_name)
WEEKDAY = Filter("weekday", "Day of the week", lambda: {name.lower(): name for name in day_name})
PRODUCT = Filter("product", "Product", product_names)
POT = Filter("pot", "Pot", pot_names)
PERSON = Filter("staff_id", "Person", staff_names, blank="Everyone")
