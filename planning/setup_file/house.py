"""The sections about the hall itself."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hall.errors import BadInput
from hall.house_rules import HouseRules
from hall.models import Policy, Staff
from hall.selectors.hall import hall_if_set_up, the_hall
from hall.services.hall import change_house_rules, found_hall
from hall.services.policies import MAX_POLICIES, save_policy
from hall.shapes.policies import PolicyPlan
from planning.selectors.catalogue import plans_of
from planning.selectors.hall import hall_details
from planning.services.hall import change_details
from planning.setup_file.section import Section
from planning.shapes.hall import HallDetails


def _load_hall(actor: Staff | None, details: HallDetails) -> None:
    """A hall that exists keeps its own name, address and time zone."""
    hall = hall_if_set_up()
    if hall is None:
        found_hall(actor=actor, **details.model_dump(exclude={"address"}))
        change_details(actor=actor, details=details)
    elif hall.jurisdiction_code != details.jurisdiction:
        raise BadInput(
            "bad_input",
            f"It is for a hall in {details.jurisdiction.title()}, and this one is in "
            f"{hall.jurisdiction.name}. The province is set in Hall details.",
        )


def _load_rules(actor: Staff | None, rules: HouseRules) -> None:
    change_house_rules(actor=actor, changes=rules.model_dump(exclude_unset=True))


def _load_policies(actor: Staff | None, plans: Sequence[PolicyPlan]) -> None:
    Policy.objects.all().delete()
    for plan in plans:
        save_policy(actor=actor, wording=plan, key=plan.key)


HALL = Section("hall", HallDetails, hall_details, _load_hall)
HOUSE_RULES = Section("house_rules", HouseRules, lambda: the_hall().rules, _load_rules)
POLICIES = Section(
    "policies",
    Annotated[list[PolicyPlan], Field(max_length=MAX_POLICIES)],
    lambda: plans_of(PolicyPlan, Policy.objects.all()),
    _load_policies,
    key=lambda plan: plan.key,
)
