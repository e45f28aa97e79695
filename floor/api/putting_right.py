from typing import Annotated

from pydantic import Field

from floor.api.play import Correction
from floor.selectors.play import game_state
from floor.services import balls, putting_right
from floor.shapes.play import GameState
from games.plans import Ball, Colour
from hall.roles import CALLER, MANAGER
from hall.shapes.base import Approvable, Code, Id, Input, Name, Reason
from hall.web import api
from hall.web.api import ApiRequest


class Reconstruction(Approvable):
    reason: Reason
    correction: Correction | None = None
    bad_claim_ids: Annotated[tuple[Id, ...], Field(max_length=200)] = Field(
        (), description="Winning claims that were verified in error."
    )


class PaperChange(Approvable):
    perm: Name
    product: Code | None = Field(None, description="All of the game's paper if left out.")
    colour: Colour | None = None
    reason: Reason


class LateBalls(Input):
    call_number: Annotated[int, Field(ge=1, le=75, description="The call of the first of them.")]
    balls: Annotated[tuple[Ball, ...], Field(min_length=1, max_length=75)]


@api.post("closings/<int:closing_id>/reconstruct/", CALLER, MANAGER)
def reconstruct_part(request: ApiRequest, body: Reconstruction, closing_id: int) -> GameState:
    """Reopen a part that was closed on a miscall or a wrong verification."""
    table = putting_right.reconstruct_part(
        actor=request.actor,
        approver=request.approver,
        closing_id=closing_id,
        reason=body.reason,
        correction=body.correction.entry if body.correction else None,
        bad_claim_ids=body.bad_claim_ids,
    )
    return game_state(table)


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
