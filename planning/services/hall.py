"""These commands change the hall's details and house rules, and start a blank set-up."""

from core.commands import command, note
from core.errors import Refusal
from core.versions import require_unchanged, version_of
from games.services.patterns import install_library
from hall.details.selectors.hall import the_hall
from hall.details.services.hall import change_house_rules, require_time_zone
from hall.policies.services import add_sample_policies
from hall.provinces.registry import require_province
from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.selectors.hall import saved_hall_details
from planning.shapes.hall import HallDetails, HouseRuleChanges
from sessions.models import BingoSession
from sessions.selectors.sessions import unclosed_sessions


@command("hall.details_changed", urgent=True)
@reviewed()
def change_details(
    *, actor: Staff | None, details: HallDetails, version: str | None = None
) -> None:
    require_unchanged(version, saved_hall_details().version, "the record of the hall's details")
    hall = the_hall()
    require_province(details.jurisdiction)
    if details.jurisdiction != hall.jurisdiction_code and BingoSession.objects.exists():
        message = f"Sessions have been held under {hall.jurisdiction.name}'s rules, so it stays."
        raise Refusal("province_fixed", message, fields={"jurisdiction": message})
    if details.time_zone != hall.time_zone:
        require_time_zone(details.time_zone)
        if unclosed := unclosed_sessions():
            message = f"Close {unclosed[0]} before you change the time zone."
            raise Refusal("session_unclosed", message, fields={"time_zone": message})
    hall.name, hall.address = details.name, details.address
    hall.time_zone, hall.jurisdiction_code = details.time_zone, details.jurisdiction
    hall.save()
    note(details=details.model_dump(exclude={"version"}))


@command("setup.house_rules_edited")
@reviewed()
def edit_house_rules(*, actor: Staff | None, changes: HouseRuleChanges) -> None:
    require_unchanged(changes.version, version_of(the_hall().rules), "the list of house rules")
    given = changes.model_dump(exclude_unset=True, exclude={"version"})
    change_house_rules(actor=actor, changes=given)


@command("setup.started_blank")
def start_from_nothing(*, actor: Staff | None) -> None:
    install_library(actor=actor)
    add_sample_policies(actor=actor)
