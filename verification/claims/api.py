"""These routes declare, verify, amend and withdraw a bingo."""

from typing import Annotated

from pydantic import Field

from core.shapes import Approvable, Id, Input
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CALLER, MANAGER, PAYMASTER
from verification.claims.selectors.claims import claim_state, closing_state
from verification.claims.services import claims
from verification.claims.shapes import Card, ClaimState, ClosingState, Proof
from verification.prizes.services import tickets


class Evidence(Approvable):
    card: Card | None = None
    proof: Proof | None = None


class NewClaim(Evidence):
    part_id: Id | None = Field(None, description="The part on the caller's screen.")


class Amendment(Input):
    proof: Proof | None = None
    serial: Annotated[str, Field(max_length=40)] = ""
    readable: bool = True
    same_player_as: Id | None = None


@api.post("games/<int:game_id>/claims/", CALLER, MANAGER, status=201)
def declare_claim(request: ApiRequest, body: NewClaim, game_id: int) -> ClaimState:
    """Recognise a bingo, which stops play.

    In Ontario a card sent with it is verified at once. In Alberta that waits for the close.
    """
    return claim_state(
        *claims.declare_claim(
            actor=request.actor,
            approver=request.approver,
            game_id=game_id,
            part_id=body.part_id,
            card=body.card,
            proof=body.proof,
        )
    )


@api.post("claims/<int:claim_id>/verify/", CALLER, MANAGER)
def verify_claim(request: ApiRequest, body: Evidence, claim_id: int) -> ClaimState:
    """Verify a bingo, and show its face on the monitors."""
    return claim_state(
        *claims.verify_claim(
            actor=request.actor,
            approver=request.approver,
            claim_id=claim_id,
            card=body.card,
            proof=body.proof,
        )
    )


@api.patch("claims/<int:claim_id>/", CALLER, MANAGER)
def amend_claim(request: ApiRequest, body: Amendment, claim_id: int) -> ClaimState:
    """Add what the checker finds before the close. Only the fields sent are changed."""
    changes = body.model_dump(exclude_unset=True, exclude={"proof"})
    return claim_state(
        *claims.amend_claim(
            actor=request.actor, claim_id=claim_id, proof=body.proof, changes=changes
        )
    )


@api.post("claims/<int:claim_id>/withdraw/", CALLER, MANAGER)
def withdraw_claim(request: ApiRequest, claim_id: int) -> ClaimState:
    """Withdraw a claim because nobody had a card, or its face number was typed wrongly."""
    return claim_state(*claims.withdraw_claim(actor=request.actor, claim_id=claim_id))


@api.post("claims/<int:claim_id>/late-ticket/", CALLER, PAYMASTER, MANAGER)
def present_ticket(request: ApiRequest, body: Proof, claim_id: int) -> ClosingState:
    """Take a winner's lucky-number ticket that was missed at the close."""
    return closing_state(tickets.present_ticket(actor=request.actor, claim_id=claim_id, proof=body))
