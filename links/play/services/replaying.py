"""This service gives a reopened room the balls that were logged while its part was closed.

The log keeps them all. The game's `turn` and board go back to the close, and then forward by one
ball each time that the caller asks for bingos, so that a new bingo is claimed on its true call.
"""

from core import clock
from games.models import Game
from games.rules.record import replay
from games.selectors.play import log_of
from links.play.models import LinkedGame
from links.play.room import lines_logged, read_room
from links.play.rules.results import balls_in
from verification.claims.models import Closing


def replay_missed_balls(linked: LinkedGame, game: Game) -> None:
    turn = _turn_due(linked, game)
    if turn == game.turn:
        return
    game.turn, game.drawn = turn, replay(log_of(game), turn)
    if game.ended_at is None:
        game.ask_due, game.last_ball_at = True, clock.now()
        # The host may have had its next ball on show, which waits until the room has caught up.
        notice, caught_up = linked.notice, turn == balls_in(linked.report.log)
        game.showing = notice.showing if notice and caught_up and linked.link.is_host else None
    game.save()


def _turn_due(linked: LinkedGame, game: Game) -> int:
    last = linked.report
    if game.ask_due and game.ended_at is None and not last.playing:
        set_aside = Closing.objects.filter(part__game=game, part__closed_at=None).last()
        return set_aside.turn if set_aside else game.turn
    if not last.replaying:
        return game.turn
    room = read_room(game, linked.link.own_number, last, linked.notice)
    if not room.playing:
        return balls_in(lines_logged(game))
    holding = game.ask_due or room.shouting or room.paused
    return game.turn if holding else game.turn + 1
