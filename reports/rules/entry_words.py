"""This module puts audit entries into words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from core.money import dollars, rate_words
from core.words import date_and_time, shortened
from games.rules.record import Entry, describe, label

LONGEST = 400
MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)")
FACTS = {
    "correction": "seconds added to the PC's clock",
    "leap": "seconds skipped",
    "longest_closure": "seconds that the hall may be shut unasked",
    "steps": "with",
    "entry": "ball",
    "prize": "slip",
    "not_done": "unmet checks",
}
ACTIONS = {
    "answers.forgotten": "Old requests cleared",
    "balls.entered_late": "Balls entered from a sheet",
    "caller.asked": "Caller asked for bingos",
    "charity.share_set": "Charities' percentage set",
    "clock.confirmed": "Date and time confirmed",
    "counts.advanced": "Pot counts advanced",
    "prize_ball.drawn": "Gold Ball or Super Ball drawn",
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


@dataclass(frozen=True)
class Wording:
    """This words an entry's facts. `names` says, for each fact, whom or what its ids stand for."""

    zone: tzinfo
    names: Mapping[str, Mapping[Any, str]]

    def _value(self, name: str, value: Any) -> str:
        match value:
            case bool():
                return "yes" if value else "no"
            case int() | str() if value in self.names.get(name, ()):
                return self.names[name][value]
            case int() if name.endswith("_cents"):
                return dollars(value)
            case int() if name.endswith("_bp"):
                return rate_words(value)
            case int() if name in ("ball", "balls") and 1 <= value <= 75:
                return label(value)
            case str() if name == "action":
                return action_words(value)
            case str() if name.endswith("_at") and MOMENT.fullmatch(value):
                return date_and_time(datetime.fromisoformat(value).astimezone(self.zone))
            case {"action": "call" | "replace" | "insert" | "remove", "ball": int()}:
                return describe(Entry(value["action"], value["ball"], value.get("other")))
            case dict():
                return f"({self._joined(value)})"
            case list():
                return ", ".join(self._value(name, each) for each in value)
        return str(value)

    def each(self, facts: dict[str, Any]) -> list[tuple[str, str]]:
        """Return the name and words of each fact that says something, with joined steps last."""
        said = []
        for name, value in sorted(facts.items(), key=lambda fact: (fact[0] == "steps", fact[0])):
            if value is not False and value not in (None, "", [], {}):
                words = name.removesuffix("_cents").removesuffix("_bp").replace("_", " ")
                said.append((FACTS.get(name, words), self._value(name, value)))
        return said

    def _joined(self, facts: dict[str, Any]) -> str:
        return "; ".join(f"{name} {value}" for name, value in self.each(facts))

    def sentence(self, facts: dict[str, Any]) -> str:
        words = self._joined(facts)
        return shortened(words[:1].upper() + words[1:], LONGEST)
