"""These services write a game's call log. The `floor` app decides when a ball may be called."""

from core import clock, commands
from core.errors import Refusal
from core.prepared import insert
from games.models import CallEntry, Game
from games.rules.record import Entry, correction_fault, label, replay
from games.selectors.play import log_of


def require_undrawn(game: Game, ball: int) -> None:
    if ball in game.drawn:
        raise Refusal("ball_repeated", f"{label(ball)} has already been drawn in this game.")


def log_ball(game: Game, ball: int, *, by_software: bool = False, late: bool = False) -> None:
    """Log a ball and add it to the game. The game is not saved here, so save it afterwards."""
    require_undrawn(game, ball)
    _log(game, Entry("call", ball), by_software=by_software, late=late)
    game.drawn.append(ball)
    game.turn += 1
    game.last_ball_at = clock.now()
    game.showing = None


def log_correction(game: Game, entry: Entry) -> None:
    """Log a correction and apply it to the game. The game is not saved here either."""
    log = log_of(game)  # A linked game's may be ahead of its board.
    if fault := correction_fault(replay(log), entry):
        raise Refusal("bad_correction", fault)
    _log(game, entry)
    game.drawn = replay([*log, entry], game.turn)
    if game.showing in game.drawn:
        game.showing = None


def _log(game: Game, entry: Entry, **marks: bool) -> None:
    actor = commands.current().actor
    line = CallEntry(
        game=game,
        at=clock.now(),
        actor=actor,
        action=entry.action,
        ball=entry.ball,
        other=entry.other,
        after_close=entry.after_close,
        **marks,
    )
    insert([line])
    commands.note(session_id=game.session_id, game=game.id, entry=entry, **marks)
