"""These routes keep the list of excluded people."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CASHIER, CHAIRPERSON, MANAGER, PAYMASTER, RUNNER
from sales.accounts.selectors.players import account_coded, account_state
from sales.accounts.shapes import AccountState
from sales.door import services
from sales.door.selectors import people_named_like
from sales.door.shapes import (
    Exclusion,
    ExclusionEnd,
    ExclusionQuery,
    ExclusionSaved,
    NewDecision,
    NewExclusion,
)

DOOR_STAFF = (CASHIER, RUNNER, PAYMASTER, MANAGER, CHAIRPERSON)


@api.get("exclusions/", *DOOR_STAFF)
def list_exclusions(request: ApiRequest, query: ExclusionQuery) -> list[Exclusion]:
    """The people who may not come in today. A `name` also finds near matches."""
    return [Exclusion.model_validate(each) for each in people_named_like(query.name)[query.rows]]


@api.post("exclusions/", MANAGER, status=201)
def add_exclusion(request: ApiRequest, body: NewExclusion) -> ExclusionSaved:
    """Put someone on the list of excluded people."""
    return ExclusionSaved(id=services.exclude_person(actor=request.actor, details=body).id)


@api.post("exclusions/<int:exclusion_id>/end/", MANAGER)
def end_exclusion(request: ApiRequest, body: ExclusionEnd, exclusion_id: int) -> None:
    """Take someone off the list, and delete their details. A self-exclusion must have run out."""
    services.end_exclusion(actor=request.actor, exclusion_id=exclusion_id, reason=body.reason)


@api.post("accounts/<str:code>/exclusion-decisions/", CASHIER, MANAGER, status=201)
def decide_near_match(request: ApiRequest, body: NewDecision, code: str) -> AccountState:
    """Record a manager's decision on whether an account's holder is an excluded person."""
    account = services.decide_near_match(
        actor=request.actor,
        approver=request.approver,
        account_id=account_coded(code).id,
        decision=body,
    )
    return account_state(account)
