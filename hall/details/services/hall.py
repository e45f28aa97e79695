"""These commands create the hall's record and change its house rules."""

from zoneinfo import available_timezones

from pydantic import ValidationError

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import WHOLE_BP, dollars, rate_words
from core.questions import ask
from core.shapes import bad_input
from hall import likely
from hall.details.models import Hall
from hall.details.selectors.hall import the_hall
from hall.house_rules import HouseRules, house_rules_in
from hall.provinces.jurisdictions import Jurisdiction
from hall.provinces.registry import require_province
from hall.staff.models import Staff


def require_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise BadInput.at("time_zone", "Choose a time zone such as America/Toronto.")


@command("hall.founded")
def create_hall(
    *, actor: Staff | None, name: str, time_zone: str, jurisdiction: str, practice: bool = False
) -> Hall:
    if Hall.objects.exists():
        raise Refusal("already_set_up", "This hall is already set up.")
    require_time_zone(time_zone)
    require_province(jurisdiction)
    note(name=name, time_zone=time_zone, jurisdiction=jurisdiction, practice=practice)
    return Hall.objects.create(
        name=name, time_zone=time_zone, jurisdiction_code=jurisdiction, practice=practice
    )


@command("hall.rules_changed")
def change_house_rules(*, actor: Staff | None, changes: dict[str, object]) -> HouseRules:
    hall = the_hall()
    for name, value in hall.jurisdiction.fixed.items():
        if changes.get(name, value) != value:
            title = HouseRules.model_fields[name].title
            raise BadInput.at(name, f"{hall.jurisdiction.name} lets no hall change “{title}”.")
    before = hall.rules.model_dump()
    try:
        rules = house_rules_in(hall.jurisdiction, {**hall.chosen_rules, **changes})
    except ValidationError as error:
        raise bad_input(error) from error
    _require_fair_exchange(hall.jurisdiction, rules)
    _question_us_rate("hall", rules.us_rate_cents, hall.rules.us_rate_cents)
    _question_us_rate("bank", rules.us_bank_rate_cents, hall.rules.us_bank_rate_cents)
    changed = {name: value for name, value in rules if value != before[name]}
    hall.chosen_rules.update(changed)
    hall.save()
    note(changed=changed)
    return rules


def _question_us_rate(giver: str, cents: int, was_cents: int) -> None:
    if cents in (0, was_cents):
        return
    jumps = was_cents in likely.US_RATES_CENTS and likely.rate_is_far_from(cents, was_cents)
    if jumps or cents not in likely.US_RATES_CENTS:
        was = f" It was {dollars(was_cents)}." if was_cents else ""
        ask(f"Does the {giver} give {dollars(cents)} for US$100?{was}")


def _require_fair_exchange(province: Jurisdiction, rules: HouseRules) -> None:
    within, bank = province.us_rate_within_bp, rules.us_bank_rate_cents
    if within is None or not rules.us_rate_cents:
        return
    if not bank:
        raise BadInput.at("us_bank_rate_cents", f"{province.name} needs the bank's rate too.")
    leeway = bank * within // WHOLE_BP
    if abs(rules.us_rate_cents - bank) > leeway:
        raise BadInput.at(
            "us_rate_cents",
            f"{province.name} keeps the rate within {rate_words(within)} of the bank's. "
            f"Enter from {dollars(bank - leeway)} to {dollars(bank + leeway)}.",
        )
