"""This command draws a session's Gold Balls and a game's Super Ball, and corrects them."""

import secrets

from core.commands import command, note
from core.errors import BadInput, Refusal
from floor.calling.selectors.prize_balls import NAMES, gold_balls_of, prize_balls
from floor.calling.services.games import require_equipment_checked
from floor.stage.services import announce
from games.models import Game
from games.rules.record import BALLS, label
from games.selectors.play import get_game
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from sessions.selectors.sessions import require_open
from sessions.services.incidents import log_incident
from verification.claims.selectors.game_in_play import GameInPlay
from verification.rulings.services.doubts import notice_differences


@command("prize_ball.drawn", urgent=True)
def draw_prize_ball(
    *, actor: Staff | None, game_id: int, kind: str, ball: int | None, replaces: int | None = None
) -> GameInPlay:
    """Set a ball that is drawn before the game, and goes back in the blower.

    After a game has been played for it, only a manager can correct it.
    """
    game, name = get_game(game_id), NAMES[kind]
    session, software = game.session, game.session.rules.software_draw
    by_a_manager = replaces is not None and actor is not None and actor.holds(MANAGER)
    if not by_a_manager:
        require_open(session)
    _require_room_for(GameInPlay(game), kind, replaces)
    if software != (ball is None):
        how = "The computer draws it." if software else "Enter the ball that the blower gives."
        raise BadInput.at("ball", how)
    taken = game.gold_balls if kind == "gold_ball" else [game.super_ball]
    if ball and ball in taken:
        raise BadInput.at("ball", f"{label(ball)} is a {name} already.")
    played = _played_for(game, kind, replaces)
    if played and not by_a_manager:
        message = f"A game has begun with that {name}. Only a manager can correct it now."
        raise Refusal("already_played", message)
    ball = ball or secrets.choice([each for each in BALLS if each not in taken])
    if kind == "gold_ball":
        balls = [ball if each == replaces else each for each in game.gold_balls]
        session.games.update(gold_balls=balls if replaces else [*balls, ball])
    else:
        session.games.filter(id=game_id).update(super_ball=ball)
    note(session_id=session.id, game=game_id, name=name, ball=ball, was=replaces)
    if played and replaces:
        text = f"The {name} was {label(ball)}, not {label(replaces)}."
        log_incident(actor=actor, session_id=session.id, kind="late_correction", text=text)
        announce(session, text)
        for each in played:
            notice_differences(get_game(each.id))
    return GameInPlay(get_game(game_id))


def _require_room_for(in_play: GameInPlay, kind: str, replaces: int | None) -> None:
    game, name = in_play.game, NAMES[kind]
    drawn = [each.ball for each in prize_balls(in_play) if each.kind == kind]
    if not drawn:
        raise Refusal("no_prize_ball", f"No {name} is drawn for {game.name}.")
    require_equipment_checked(in_play.session)
    if replaces and in_play.session.rules.software_draw:
        raise Refusal("software_draw", f"The computer drew the {name}, so it stands.")
    if replaces and replaces not in drawn:
        raise BadInput.at("replaces", f"{label(replaces)} was not entered as the {name}.")
    if replaces not in drawn:
        raise Refusal("already_drawn", f"The {name} has been drawn.")


def _played_for(game: Game, kind: str, ball: int | None) -> list[Game]:
    """Return the games that have begun, and in which this ball counts."""
    if ball is None:
        return []
    begun = game.session.games.exclude(status__in=(Game.Status.WAITING, Game.Status.SKIPPED))
    if kind == "super_ball":
        return list(begun.filter(id=game.id))
    return [each for each in begun if ball in gold_balls_of(each)]
