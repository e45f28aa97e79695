"""These routes record bad cards, and show and apply a game's new ruling."""

from typing import Annotated

from pydantic import Field

from core.database.reading import consistent_read
from core.shapes import Approvable, Id, Reason, Remark
from core.web import api
from core.web.api import ApiRequest
from floor.calling.api.play import Correction
from floor.calling.selectors.play import game_state
from floor.calling.services import rulings
from floor.calling.shapes import GameState
from games.selectors.play import get_game
from hall.staff.roles import CALLER, MANAGER, STAFF
from verification.claims.shapes import FaceNumber
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling
from verification.rulings.shapes import GameRuling


class BadCard(Approvable):
    reason: Reason
    bad: bool = Field(True, description="False takes back a finding that was a mistake.")
    face_number: FaceNumber | None = Field(None, description="Which one, on a claim of several.")


class RulingApproval(Approvable):
    reason: Remark = ""
    version: Annotated[str, Field(max_length=40)] | None = Field(
        None, description="That of the ruling on the screen. If it has changed, nothing is done."
    )


class Reconstruction(Approvable):
    reason: Reason
    correction: Correction | None = None
    bad_claim_ids: Annotated[tuple[Id, ...], Field(max_length=200)] = Field(
        (), description="Winning claims that were verified in error."
    )


@api.get("games/<int:game_id>/ruling/", *STAFF)
def get_ruling(request: ApiRequest, game_id: int) -> GameRuling:
    """Judge a game's closes from its record as it is now, and say how the result differs."""
    with consistent_read():
        return describe_ruling(NewRuling(get_game(game_id)))


@api.post("games/<int:game_id>/ruling/", CALLER, MANAGER)
def apply_ruling(request: ApiRequest, body: RulingApproval, game_id: int) -> GameState:
    """Apply the new ruling to the game's slips, pots and play. A caller needs a manager's PIN."""
    in_play = rulings.apply_ruling(
        actor=request.actor,
        approver=request.approver,
        game_id=game_id,
        reason=body.reason,
        version=body.version,
    )
    return game_state(in_play)


@api.post("claims/<int:claim_id>/bad-card/", CALLER, MANAGER)
def record_bad_card(request: ApiRequest, body: BadCard, claim_id: int) -> GameRuling:
    """Record that a claim's card is bad. Slips in doubt are held until the ruling is applied."""
    game = rulings.record_bad_card(
        actor=request.actor,
        approver=request.approver,
        claim_id=claim_id,
        reason=body.reason,
        bad=body.bad,
        face_number=body.face_number,
    )
    return describe_ruling(NewRuling(game))


@api.post("closings/<int:closing_id>/reconstruct/", CALLER, MANAGER)
def reconstruct_part(request: ApiRequest, body: Reconstruction, closing_id: int) -> GameState:
    """Reopen a part that had no true winner, because of a wrong ball or a bad card."""
    in_play = rulings.reconstruct_part(
        actor=request.actor,
        approver=request.approver,
        closing_id=closing_id,
        reason=body.reason,
        correction=body.correction.entry if body.correction else None,
        bad_claim_ids=body.bad_claim_ids,
    )
    return game_state(in_play)
