"""These routes draw the balls that decide a game's prizes."""

from typing import Literal

from pydantic import Field

from core.shapes import Input
from core.web import api
from core.web.api import ApiRequest
from floor.calling.selectors.prize_balls import prize_balls
from floor.calling.services import prize_balls as draws
from floor.calling.shapes import PrizeBall
from games.plans import Ball
from games.selectors.play import get_game
from hall.staff.roles import CALLER, MANAGER, STAFF
from verification.claims.selectors.game_in_play import GameInPlay


class PrizeBallDraw(Input):
    kind: Literal["gold_ball", "super_ball"]
    ball: Ball | None = Field(None, description="Left out for the software draw.")
    replaces: Ball | None = Field(None, description="The ball that was entered in error.")


@api.get("games/<int:game_id>/prize-balls/", *STAFF)
def list_prize_balls(request: ApiRequest, game_id: int) -> list[PrizeBall]:
    """The Gold Balls and Super Ball that must be drawn before a game starts."""
    return prize_balls(GameInPlay(get_game(game_id)))


@api.post("games/<int:game_id>/prize-balls/", CALLER, MANAGER)
def draw_prize_ball(request: ApiRequest, body: PrizeBallDraw, game_id: int) -> list[PrizeBall]:
    """Enter a Gold Ball or a Super Ball. Once a game has begun with it, a manager corrects it."""
    return prize_balls(draws.draw_prize_ball(actor=request.actor, game_id=game_id, **dict(body)))
