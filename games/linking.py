"""This is all that a game's play knows of links between halls, which live in an app above it.

The class is named in the `LINKING` setting. A game that is not linked never calls it.
"""

from functools import cache, partial
from typing import TYPE_CHECKING, Literal, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from core import commands
from hall.provinces.jurisdictions import Jurisdiction

if TYPE_CHECKING:
    from games.models import Game

Act = Literal["start", "show", "call", "late_balls", "correct", "count_tray", "claim", "give_up"]


class Linking(Protocol):
    def require(self, game: "Game", act: Act) -> None:
        """Refuse if the link does not allow this now."""

    def procedure(self, game: "Game") -> Jurisdiction:
        """Return the province whose closing procedure the game follows."""

    def keep_in_step(self, game: "Game") -> None:
        """Tell the other halls how the game now stands, and do whatever follows from that."""


@cache
def _linking() -> Linking:
    linking: Linking = import_string(settings.LINKING)()
    return linking


def require_link_allows(game: "Game", act: Act) -> None:
    if game.link:
        _linking().require(game, act)


def procedure_of(game: "Game") -> Jurisdiction:
    return _linking().procedure(game) if game.link else game.session.jurisdiction


def watch(game: "Game") -> None:
    """Have the running command, if there is one, end by keeping a linked game in step.

    Reading a game with `get_game`, or saving it or its part, does this. So no service has to
    remember the link, and what other halls are told is stored with the change itself.
    """
    if game.link:
        commands.at_end(("linked game", game.id), partial(_linking().keep_in_step, game))


def leave_unwatched(game: "Game") -> None:
    """Make `watch` do nothing in the running command, which keeps this game in step itself."""
    commands.at_end(("linked game", game.id), lambda: None)
