"""These selectors read the hall's details, and its house rules with their explanations."""

from typing import Any

from core.versions import version_of
from hall.details.selectors.hall import the_hall
from hall.house_rules import HouseRules, house_rules_in
from planning.shapes.hall import HallDetails, HouseRule, HouseRuleList, SavedHallDetails


def hall_details() -> HallDetails:
    hall = the_hall()
    return HallDetails(
        name=hall.name,
        address=hall.address,
        time_zone=hall.time_zone,
        jurisdiction=hall.jurisdiction_code,
    )


def saved_hall_details() -> SavedHallDetails:
    details = hall_details()
    return SavedHallDetails(**dict(details), version=version_of(details))


def _kind(name: str, schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return "select"
    if name.endswith(("_cents", "_bp")):
        return "money" if name.endswith("_cents") else "percent"
    return {"boolean": "checkbox", "integer": "number"}.get(schema.get("type", ""), "text")


def house_rules() -> HouseRuleList:
    hall = the_hall()
    defaults = house_rules_in(hall.jurisdiction, {})
    found = []
    for name, words in HouseRules.model_json_schema()["properties"].items():
        schema = words.get("anyOf", [{}])[0] | words  # A setting that may be left blank.
        choices = [str(each) for each in schema.get("enum", ())]
        rule = {
            "name": name,
            "kind": _kind(name, schema),
            "choices": {each: each.replace("_", " ").capitalize() for each in choices},
            "least": schema.get("minimum"),
            "most": schema.get("maximum"),
            "value": getattr(hall.rules, name),
            "default": getattr(defaults, name),
            "fixed": name in hall.jurisdiction.fixed,
        }
        found.append(HouseRule.model_validate(words | rule))
    return HouseRuleList(rules=found, version=version_of(hall.rules))
