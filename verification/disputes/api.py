"""These routes list disputes, open them and rule on them."""

from pydantic import Field

from core.errors import find
from core.shapes import Approvable, Cents, Code, Id, Input, Reason, Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CHAIRPERSON, MANAGER, OVERSEERS
from verification.claims.shapes import CallBack, Card, FaceNumber, MoreFaces
from verification.disputes import services
from verification.disputes.selectors import dispute_state, disputes
from verification.disputes.shapes import DisputeState


class DisputeQuery(Window):
    session_id: Id | None = None


class NewDispute(Input):
    account: Reason
    face_number: FaceNumber | None = None
    product: Code | None = None
    second_copy: bool = False
    has_card: bool = Field(True, description="If false, no face is checked, whatever is sent.")
    call_back: CallBack | None = Field(None, description="For a card that has no perm.")
    more_faces: MoreFaces = Field((), description="Where the part needs several faces.")


class DisputeRuling(Approvable):
    award_cents: Cents
    ruling: Reason


def _state(dispute_id: int) -> DisputeState:
    return dispute_state(find(disputes(), "such dispute", id=dispute_id))


@api.get("disputes/", *OVERSEERS)
def list_disputes(request: ApiRequest, query: DisputeQuery) -> list[DisputeState]:
    """Disputes, the latest first."""
    found = disputes().order_by("-id")
    if query.session_id:
        found = found.filter(closing__part__game__session=query.session_id)
    return [dispute_state(dispute) for dispute in found[query.rows]]


@api.post("closings/<int:closing_id>/disputes/", MANAGER, CHAIRPERSON, status=201)
def open_dispute(request: ApiRequest, body: NewDispute, closing_id: int) -> DisputeState:
    """Open a dispute on a closed part. Its face is checked against the record at the close."""
    card = None
    if body.has_card and body.face_number is not None:
        card = Card(**body.model_dump(exclude={"account", "has_card"}))
    dispute = services.open_dispute(
        actor=request.actor, closing_id=closing_id, account=body.account, card=card
    )
    return _state(dispute.id)


@api.post("disputes/<int:dispute_id>/rule/", MANAGER, CHAIRPERSON)
def rule_on_dispute(request: ApiRequest, body: DisputeRuling, dispute_id: int) -> DisputeState:
    """Award a share at the hall's cost, or nothing. In Alberta the chairperson rules."""
    services.rule_on_dispute(
        actor=request.actor,
        approver=request.approver,
        dispute_id=dispute_id,
        award_cents=body.award_cents,
        ruling=body.ruling,
    )
    return _state(dispute_id)
