"""These routes edit the hall's written policies."""

from core.versions import version_of
from core.web import api
from core.web.api import ApiRequest
from hall.policies import services as policies
from hall.policies.models import Policy
from hall.policies.shapes import PolicyChange, SavedPolicy
from hall.staff.roles import MANAGER, STAFF
from planning.selectors.catalogue import plan_of, plans_of
from planning.shapes.hall import Order, SavedOrder


@api.get("policies/", *STAFF)
def list_policies(request: ApiRequest) -> list[SavedPolicy]:
    """The hall's written policies, in the game guide's order."""
    return plans_of(SavedPolicy, Policy.objects.all())


@api.post("policies/", MANAGER, status=201)
def add_policy(request: ApiRequest, body: PolicyChange) -> SavedPolicy:
    """Add a written policy."""
    return plan_of(SavedPolicy, policies.save_policy(actor=request.actor, wording=body))


@api.put("policies/<slug:key>/", MANAGER)
def change_policy(request: ApiRequest, body: PolicyChange, key: str) -> SavedPolicy:
    """Reword a policy, or write one under this key."""
    policy = policies.save_policy(actor=request.actor, wording=body, key=key, version=body.version)
    return plan_of(SavedPolicy, policy)


@api.delete("policies/<slug:key>/", MANAGER)
def remove_policy(request: ApiRequest, key: str) -> None:
    """Remove a written policy."""
    policies.remove_policy(actor=request.actor, key=key)


@api.get("policy-order/", *STAFF)
def get_policy_order(request: ApiRequest) -> SavedOrder:
    """The policies' keys, in order."""
    keys = list(Policy.objects.values_list("key", flat=True))
    return SavedOrder(order=keys, version=version_of(keys))


@api.put("policy-order/", MANAGER)
def order_policies(request: ApiRequest, body: Order) -> None:
    """Put the policies in order."""
    policies.order_policies(actor=request.actor, keys=body.order, version=body.version)


@api.post("sample-policies/", MANAGER)
def add_sample_policies(request: ApiRequest) -> None:
    """Add the sample wording that the hall lacks."""
    policies.add_sample_policies(actor=request.actor)
