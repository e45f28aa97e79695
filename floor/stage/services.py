"""These services put a game on the stage, pause the hall, and tell the whole room something."""

from core import clock
from core.commands import command, note
from core.errors import Refusal
from floor.stage.selectors import require_not_paused, the_stage
from floor.stage.side_games import side_games
from games.linking import watch
from games.models import Game
from games.selectors.play import game_in_play
from hall.staff.models import Staff
from sessions.models import BingoSession
from sessions.selectors.sessions import open_sessions
from sessions.services.incidents import log_incident


def take_stage(game: Game) -> None:
    """Put the game on stage, or refuse: the whole hall plays only one game at a time."""
    require_not_paused()
    other = game_in_play()
    if other and other != game:
        where = "" if other.session_id == game.session_id else f" in {other.session}"
        raise Refusal("game_in_play", f"{other.name} is still in play{where}. Finish it first.")
    put_on_stage(game)


def put_on_stage(game: Game) -> None:
    stage = the_stage()
    stage.game, stage.announcement = game, ""
    stage.save()
    for side_game in side_games():
        side_game.stop("main_game")


def announce(session: BingoSession, text: str) -> None:
    """Tell the monitors and the caller, until the next game starts. Call this inside a command."""
    stage = the_stage()
    stage.announcement, stage.announced_for = text, session
    stage.save()


def _log(actor: Staff | None, kind: str, text: str) -> None:
    concerned: list[int | None] = [session.id for session in open_sessions()]
    for session_id in concerned or [None]:
        log_incident(actor=actor, session_id=session_id, kind=kind, text=text)


@command("hall.paused", urgent=True)
def pause_hall(*, actor: Staff | None, reason: str) -> None:
    """Stop all balls and games until the hall resumes, or the session is abandoned."""
    stage = the_stage()
    if stage.paused_at:
        raise Refusal("already_paused", "The hall is already paused.")
    stage.paused_at, stage.pause_reason = clock.now(), reason
    stage.save()
    if game := game_in_play():
        game.auto_call_seconds = None
        game.save()
    for side_game in side_games():
        side_game.stop("hall_paused")
    _log(actor, "pause", f"The hall was paused: {reason}")


@command("hall.resumed", urgent=True)
def resume_hall(*, actor: Staff | None, remark: str = "The pause ended.") -> None:
    stage = the_stage()
    if not stage.paused_at:
        raise Refusal("not_paused", "The hall is not paused.")
    stage.paused_at, stage.pause_reason = None, ""
    stage.save()
    if game := game_in_play():
        watch(game)
    _log(actor, "resumption", remark)


@command("message.posted", urgent=True)
def post_message(*, actor: Staff | None, text: str) -> None:
    stage = the_stage()
    stage.message = text
    stage.save()
    note(length=len(text))  # A message may name a player, so the trail does not keep it.
