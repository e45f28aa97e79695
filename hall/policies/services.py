"""These commands edit the hall's written policies."""

from collections.abc import Sequence

from django.db.models import Max
from pydantic import ValidationError

from core.commands import command, note
from core.errors import BadInput, find
from core.naming import code_for, require_room, require_unused
from core.shapes import bad_input
from core.versions import require_unchanged, version_of
from hall.policies.models import Policy
from hall.policies.samples import SAMPLE_POLICIES
from hall.policies.shapes import PolicyPlan, PolicyWording
from hall.provinces.clauses import BLANK
from hall.provinces.registry import JURISDICTIONS
from hall.staff.models import Staff

MAX_POLICIES = 100


@command("policy.saved")
def save_policy(
    *,
    actor: Staff | None,
    wording: PolicyWording,
    key: str | None = None,
    version: str | None = None,
) -> Policy:
    """Add or reword a policy. With no key, one is made from the title."""
    if key:
        held = Policy.objects.filter(key=key).first() or Policy()
        require_unchanged(version, held.version, "this policy")
    # Every province's clauses count, because a hall can change province until its first session.
    clauses = {
        each.key for province in JURISDICTIONS.values() for each in province.required_clauses
    }
    if BLANK in wording.text and key in clauses:
        raise BadInput.at("text", f"Fill in each {BLANK} first, or take that sentence out.")
    others = dict(Policy.objects.exclude(key=key or "").values_list("key", "title"))
    require_unused(wording.title, "policy", others.values(), "title")
    require_room(len(others), MAX_POLICIES, "policies")
    key = key or code_for(wording.title, others)
    try:
        plan = PolicyPlan(key=key, title=wording.title, text=wording.text)
    except ValidationError as error:
        raise bad_input(error) from error
    note(policy=plan)
    last = Policy.objects.aggregate(last=Max("position"))["last"] or 0
    words = plan.model_dump()
    return Policy.objects.update_or_create(
        key=plan.key, defaults=words, create_defaults=words | {"position": last + 1}
    )[0]


@command("policy.removed")
def remove_policy(*, actor: Staff | None, key: str) -> None:
    policy = find(Policy.objects.all(), "such policy", key=key)
    note(key=key, title=policy.title)
    policy.delete()


@command("policies.ordered")
def order_policies(*, actor: Staff | None, keys: Sequence[str], version: str | None = None) -> None:
    held = list(Policy.objects.values_list("key", flat=True))
    require_unchanged(version, version_of(held), "the order of the policies")
    if sorted(keys) != sorted(held):
        raise BadInput.at("order", "The policies have changed. Reload the page and try again.")
    for position, key in enumerate(keys):
        Policy.objects.filter(key=key).update(position=position)
    note(keys=keys)


@command("policies.samples_added")
def add_sample_policies(*, actor: Staff | None) -> None:
    """Add the sample policies that the hall lacks, and leave its own wording alone."""
    held = dict(Policy.objects.values_list("key", "title"))
    titles = {title.casefold() for title in held.values()}
    for plan in SAMPLE_POLICIES:
        if plan.key not in held and plan.title.casefold() not in titles:
            save_policy(actor=actor, wording=plan, key=plan.key)
