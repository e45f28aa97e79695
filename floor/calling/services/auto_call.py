"""These commands take the computer's own turns at calling."""

from core.commands import command, note
from core.errors import Refusal
from floor.calling.selectors.auto_call import AutoTurn, next_auto_turn
from floor.calling.services.balls import call_ball, set_auto_call, show_ball
from games.selectors.play import get_game


def _require_still_due(turn: AutoTurn) -> None:
    """Refuse if a bingo, a pause or another web process got the write lock first."""
    if next_auto_turn() != turn:
        raise Refusal("auto_call_moved_on", "Auto-call has stopped, or has taken this turn.")


@command("auto_call.turn_taken", urgent=True)
def take_auto_turn(*, actor: None, turn: AutoTurn) -> None:
    """Call the next ball. Where balls are shown first, call the one on show and show the next."""
    _require_still_due(turn)
    game = get_game(turn.game_id)
    shows = game.session.rules.show_before_call
    if shows and game.showing is None:
        show_ball(actor=actor, game_id=game.id)
    game = call_ball(actor=actor, game_id=game.id, call_number=turn.call_number).game
    if shows and game.auto_call_seconds:
        show_ball(actor=actor, game_id=game.id)


@command("auto_call.lapsed", urgent=True)
def lapse_auto_call(*, actor: None, turn: AutoTurn) -> None:
    """Switch auto-call off, because its turn is long overdue or no console is watching."""
    _require_still_due(turn)
    set_auto_call(actor=actor, game_id=turn.game_id, seconds=None)
    note(due_at=turn.due_at)
