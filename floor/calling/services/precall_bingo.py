"""These services stop a pre-call for a bingo, where the house rules allow that."""

from core.commands import command, note
from core.errors import Refusal
from floor.calling.selectors.play import can_stop_precall
from floor.calling.services.games import begin_play
from floor.stage.selectors import the_stage
from floor.stage.services import take_stage
from games.selectors.play import get_game
from hall.staff.models import Staff
from verification.claims.selectors.claims import verdict_on
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.claims import declare_claim
from verification.claims.services.reading import trial_claim
from verification.claims.shapes import Card


def end_precall(in_play: GameInPlay) -> None:
    """End the pre-call for a face that has the pattern. The game starts there and then."""
    game = in_play.game
    take_stage(game)
    begin_play(in_play)
    game.won_in_precall, game.auto_call_seconds = True, None
    game.save()


@command("precall.stopped", urgent=True)
def stop_precall(*, actor: Staff | None, game_id: int, card: Card) -> GameInPlay:
    """Stop the pre-call and declare a bingo.

    The face is checked first, since a mistaken shout must not take the cards off sale.
    """
    in_play = GameInPlay(get_game(game_id))
    game = in_play.game
    if not can_stop_precall(game, the_stage().game_id):
        raise Refusal("not_in_precall", f"A bingo cannot stop the pre-call of {game.name} now.")
    claim = trial_claim(in_play, in_play.parts[0], card)
    if verdict_on(claim, in_play.calls).completed_on is None:
        message = f"Face {card.face_number} has no bingo. The pre-call stands."
        raise Refusal("not_a_bingo", message, logged=True)
    end_precall(in_play)
    note(session_id=game.session_id, game=game_id, face=card.face_number)
    return declare_claim(actor=actor, game_id=game_id)[0]
