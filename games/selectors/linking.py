"""These selectors read the hall's links, which the `links` app above this one keeps."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.module_loading import import_string

from games.models import Program
from games.plans import GamePlan
from games.prizes.linked import LinkedPrize
from games.rules.linking import Links, unsellable


def link_plans() -> Links:
    """Return the links that this hall is in now."""
    links: Links = import_string(settings.LINK_PLANS)()
    return links


def links_for(games: Iterable[GamePlan]) -> Links:
    """Return the hall's links, or nothing, at no cost, if none of these games is linked."""
    return link_plans() if any(game.link for game in games) else {}


def products_without_their_link() -> set[str]:
    """Return what cannot be sold. The database passes over each program that has no linked game."""
    programs = Program.objects.filter(games__icontains=LinkedPrize.key)
    games = [game for program in programs for game in program.game_plans]
    return unsellable(links_for(games), games)
