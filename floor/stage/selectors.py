"""These selectors say which session and game are on stage, and which game is next."""

from django.db.models import QuerySet

from core.errors import Refusal
from core.prepared import prepared
from floor.stage.models import Stage
from games.models import Game
from sessions.models import BingoSession
from sessions.selectors.sessions import open_sessions


@prepared
def _stage() -> QuerySet[Stage]:
    return Stage.objects.order_by("id")[:1]


@prepared
def _stage_with_game() -> QuerySet[Stage]:
    return Stage.objects.select_related("game__session").order_by("id")[:1]


def the_stage() -> Stage:
    [stage] = _stage_with_game() or [Stage()]
    return stage


def require_not_paused() -> Stage:
    [stage] = _stage() or [Stage()]
    if stage.paused_at:
        raise Refusal("hall_paused", f"The hall is paused: {stage.pause_reason}")
    return stage


def session_on_stage(stage: Stage) -> BingoSession | None:
    """Return the open session that was played last, or else the next to be played."""
    if stage.game and stage.game.session.is_open:
        return stage.game.session
    return next(iter(open_sessions()), None)


def next_game(games: list[Game]) -> Game | None:
    """Return the next game in program order.

    A reopened game comes first, and a pre-call comes where its program says.
    """
    to_come = [game for game in games if game.status in Game.TO_COME]
    if not to_come:
        return None
    for game in to_come:
        if game.status == Game.Status.REOPENED:
            return game
    places = {game.code: game.position for game in games}
    for game in to_come:
        due = places.get(game.precall_before, 0) <= to_come[0].position
        if game.precall_balls and game.status == Game.Status.WAITING and due:
            return game
    return to_come[0]
