"""This is the practice blower, which has its own order of balls for each game."""

from functools import lru_cache
from random import Random

from demo.robots.cast import Cast
from games.models import Game
from games.rules.record import BALLS


@lru_cache(maxsize=4)
def _order(seed: int | str, game_id: int) -> list[int]:
    return Random(f"{seed} blower {game_id}").sample(BALLS, len(BALLS))


def balls_to_come(cast: Cast, game: Game) -> list[int]:
    return [ball for ball in _order(cast.seed, game.id) if ball not in game.drawn]


def indicator_ball(cast: Cast, session_id: int, pot: str) -> int:
    return cast.dice("indicator", session_id, pot).choice(BALLS)


def prize_ball(cast: Cast, game: Game, kind: str) -> int:
    left = [ball for ball in BALLS if ball not in game.gold_balls]
    return cast.dice(kind, game.id).choice(left)
