"""Audit entries in words."""

from typing import Any

from games.rules.record import Entry, describe, label
from hall.money import dollars

LONGEST = 400
ACTIONS = {
    "answers.forgotten": "Old requests cleared",
    "balls.entered_late": "Balls entered from a sheet",
    "caller.asked": "Caller asked for bingos",
    "charity.share_set": "Charities' percentage set",
    "counts.advanced": "Pot counts advanced",
    "refused": "Refused",
    "staff.right_try": "Right password or PIN, after a wrong one",
    "staff.signed_in": "Signed in",
    "staff.signed_out": "Signed out",
    "staff.wrong_try": "Wrong password or PIN",
    "winner.viewed": "Winner's details viewed",
    "winners.purged": "Winners' details erased",
}


def action_words(action: str) -> str:
    plain = action.removeprefix("setup.").replace(".", " ").replace("_", " ").capitalize()
    return ACTIONS.get(action, plain)


def _value(name: str, value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() if name.endswith("_cents"):
            return dollars(value)
        case int() if name.endswith("_bp"):
            return f"{value / 100:g}%"
        case int() if name in ("ball", "balls") and 1 <= value <= 75:
            return label(value)
        case str() if name == "action":
            return action_words(value)
        case {"action": "call" | "replace" | "insert" | "remove", "ball": int()}:
            return describe(Entry(value["action"], value["ball"], value.get("other")))
        case dict():
            return f"({_facts(value)})"
        case list():
            return ", ".join(_value(name, each) for each in value)
    return str(value)


def facts_in_words(facts: dict[str, Any]) -> list[tuple[str, str]]:
    """Those that say something, with any joined steps last."""
    said = []
    for name, value in sorted(facts.items(), key=lambda fact: (fact[0] == "steps", fact[0])):
        if value is not False and value not in (None, "", [], {}):
            words = name.removesuffix("_cents").removesuffix("_bp").replace("_", " ")
            said.append(("with" if name == "steps" else words, _value(name, value)))
    return said


def _facts(facts: dict[str, Any]) -> str:
    return "; ".join(f"{name} {value}" for name, value in facts_in_words(facts))


def facts_words(facts: dict[str, Any]) -> str:
    words = _facts(facts)
    words = words[:1].upper() + words[1:]
    return words if len(words) <= LONGEST else f"{words[: LONGEST - 1]}…"
