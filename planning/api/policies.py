from hall.models import Policy
from hall.roles import MANAGER, STAFF
from hall.services import policies
from hall.shapes.policies import PolicyPlan, PolicyWording
from hall.web import api
from hall.web.api import ApiRequest
from planning.selectors.catalogue import plan_of, plans_of
from planning.shapes.hall import Order


@api.get("policies/", *STAFF)
def list_policies(request: ApiRequest) -> list[PolicyPlan]:
    """The hall's written policies, in the game guide's order."""
    return plans_of(PolicyPlan, Policy.objects.all())


@api.post("policies/", MANAGER, status=201)
def add_policy(request: ApiRequest, body: PolicyWording) -> PolicyPlan:
    """Add a written policy."""
    return plan_of(PolicyPlan, policies.save_policy(actor=request.actor, wording=body))


@api.put("policies/<slug:key>/", MANAGER)
def change_policy(request: ApiRequest, body: PolicyWording, key: str) -> PolicyPlan:
    """Reword a policy, or write one under this key."""
    return plan_of(PolicyPlan, policies.save_policy(actor=request.actor, wording=body, key=key))


@api.delete("policies/<slug:key>/", MANAGER)
def remove_policy(request: ApiRequest, key: str) -> None:
    """Remove a written policy."""
    policies.remove_policy(actor=request.actor, key=key)


@api.put("policy-order/", MANAGER)
def order_policies(request: ApiRequest, body: Order) -> None:
    """Put the policies in order."""
    policies.order_policies(actor=request.actor, keys=body.order)


@api.post("sample-policies/", MANAGER)
def add_sample_policies(request: ApiRequest) -> None:
    """Add the sample wording that the hall lacks."""
    policies.add_sample_policies(actor=request.actor)
