"""These selectors read the hall's links, which the `links` app above this one keeps."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.module_loading import import_string

from games.plans import GamePlan
from games.rules.linking import Links


def link_plans() -> Links:
    """Return the links that this hall is in now."""
    links: Links = import_string(settings.LINK_PLANS)()
    return links


def links_for(games: Iterable[GamePlan]) -> Links:
    """Return the hall's links, or nothing, at no cost, if none of these games is linked."""
    return link_plans() if any(game.link for game in games) else {}
