"""This command logs a run of balls on which nothing happens.

Such balls are most of a night, so a new practice hall's past logs them together. Each is still a
line of the call log, with its own time.
"""

from collections.abc import Sequence
from datetime import timedelta

from core import clock
from core.commands import command, note
from games.models import Game
from games.selectors.play import get_game
from games.services.play import log_ball
from hall.staff.models import Staff


@command("balls.called")
def call_lull(*, actor: Staff, game_id: int, balls: Sequence[int], seconds_apart: float) -> Game:
    game, start = get_game(game_id), clock.now()
    for place, ball in enumerate(balls):
        with clock.fixed_at(start + timedelta(seconds=place * seconds_apart)):
            log_ball(game, ball)
    game.save()
    note(entry=None, balls=balls)
    return game
