"""A bingo during a pre-call, where the house rules let it stop the game."""

from floor.selectors.play import can_stop_precall
from floor.selectors.stage import the_stage
from floor.services.games import begin_play, take_stage
from games.rules.faces import check_face
from games.selectors.play import get_game
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command, note
from verification.selectors.table import Table
from verification.services.claims import declare_claim
from verification.services.judging import look_up
from verification.shapes.claims import Card


def end_precall(table: Table) -> None:
    """For a face that has the pattern. The game starts there and then."""
    game = table.game
    take_stage(game)
    begin_play(table)
    game.won_in_precall, game.auto_call_seconds = True, None
    game.save()


@command("precall.stopped", urgent=True)
def stop_precall(*, actor: Staff | None, game_id: int, card: Card) -> Table:
    """The face is looked at first, since a mistaken shout must not take the cards off sale."""
    table = Table(get_game(game_id))
    game = table.game
    if not can_stop_precall(game, the_stage().game_id):
        raise Refusal("not_in_precall", f"A bingo cannot stop the pre-call of {game.name} now.")
    _, face = look_up(table, card)
    if check_face(face, table.parts[0].ways, table.calls).missing:
        message = f"Face {card.face_number} has no bingo. The pre-call stands."
        raise Refusal("not_a_bingo", message, logged=True)
    end_precall(table)
    note(session_id=game.session_id, game=game_id, face=card.face_number)
    return declare_claim(actor=actor, game_id=game_id)[0]
