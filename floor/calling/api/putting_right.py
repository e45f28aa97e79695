"""These routes change a game's paper, and enter balls from a fallback sheet."""

from typing import Annotated

from pydantic import Field

from core.shapes import Approvable, Code, Input, Name, Reason
from core.web import api
from core.web.api import ApiRequest
from floor.calling.selectors.play import game_state
from floor.calling.services import balls, putting_right
from floor.calling.shapes import GameState
from games.plans import Ball, Colour
from hall.staff.roles import CALLER, MANAGER


class PaperChange(Approvable):
    perm: Name | None = Field(description="Null for paper that has none.")
    product: Code | None = Field(None, description="All of the game's paper if left out.")
    colour: Colour | None = None
    reason: Reason


class LateBalls(Input):
    call_number: Annotated[int, Field(ge=1, le=75, description="The call of the first of them.")]
    balls: Annotated[tuple[Ball, ...], Field(min_length=1, max_length=75)]


@api.put("games/<int:game_id>/paper/", CALLER, MANAGER)
def change_paper(request: ApiRequest, body: PaperChange, game_id: int) -> GameState:
    """Play a game on another perm or colour than its program names."""
    change = body.model_dump(exclude={"approval"})
    return game_state(
        putting_right.change_paper(
            actor=request.actor, approver=request.approver, game_id=game_id, **change
        )
    )


@api.post("games/<int:game_id>/late-balls/", CALLER, MANAGER)
def enter_late_balls(request: ApiRequest, body: LateBalls, game_id: int) -> GameState:
    """Enter balls from a printed fallback sheet, up to the next bingo. They are marked late."""
    return game_state(balls.enter_late_balls(actor=request.actor, game_id=game_id, **dict(body)))
