"""These sections of the file hold the hall's details, rules, policies and printers."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.errors import BadInput
from hall.details.selectors.hall import hall_if_set_up, the_hall
from hall.details.services.hall import change_house_rules, create_hall
from hall.house_rules import HouseRules
from hall.policies.models import Policy
from hall.policies.services import MAX_POLICIES, save_policy
from hall.policies.shapes import PolicyPlan
from hall.provinces.registry import province_choices
from hall.staff.models import Staff
from planning.selectors.catalogue import plans_of
from planning.selectors.hall import hall_details
from planning.services.hall import change_details
from planning.setup_file.section import Section
from planning.shapes.hall import HallDetails
from sales.printing.models import Printer
from sales.printing.services import save_printer
from sales.printing.shapes import PrinterSettings


def _load_hall(actor: Staff | None, details: HallDetails) -> None:
    """Create the hall from the file, if there is none.

    A hall that exists keeps its own details, but gains a missing address if it has the same name.
    """
    hall = hall_if_set_up()
    if hall is None:
        create_hall(actor=actor, **details.model_dump(exclude={"address"}))
        change_details(actor=actor, details=details)
    elif hall.jurisdiction_code != details.jurisdiction:
        theirs = province_choices().get(details.jurisdiction, details.jurisdiction.title())
        raise BadInput(
            "bad_input",
            f"It is for a hall in {theirs}, and this one is in "
            f"{hall.jurisdiction.name}. The province is set in Hall details.",
        )
    elif not hall.address and hall.name.casefold() == details.name.casefold():
        own = hall_details().model_copy(update={"address": details.address})
        change_details(actor=actor, details=own)


def _load_rules(actor: Staff | None, rules: HouseRules) -> None:
    change_house_rules(actor=actor, changes=rules.model_dump(exclude_unset=True))


def _load_policies(actor: Staff | None, plans: Sequence[PolicyPlan]) -> None:
    Policy.objects.all().delete()
    for plan in plans:
        save_policy(actor=actor, wording=plan, key=plan.key)


def _load_printers(actor: Staff | None, printers: Sequence[PrinterSettings]) -> None:
    """Load printers only into a hall that has none, since an address suits only one network."""
    for each in () if Printer.objects.exists() else printers:
        save_printer(actor=actor, settings=each)


PRINTERS = Section(
    "printers",
    Annotated[list[PrinterSettings], Field(max_length=200)],
    lambda: plans_of(PrinterSettings, Printer.objects.all()),
    _load_printers,
    key=lambda each: each.name,
    optional=True,
)
HALL = Section("hall", HallDetails, hall_details, _load_hall)
HOUSE_RULES = Section("house_rules", HouseRules, lambda: the_hall().rules, _load_rules)
POLICIES = Section(
    "policies",
    Annotated[list[PolicyPlan], Field(max_length=MAX_POLICIES)],
    lambda: plans_of(PolicyPlan, Policy.objects.all()),
    _load_policies,
    key=lambda plan: plan.key,
)
