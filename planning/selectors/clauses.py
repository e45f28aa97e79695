"""These selectors list the clauses that the province requires, and which the hall has written."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer
from games.selectors.linking import link_plans
from games.selectors.programs import programs_to_come
from hall.details.selectors.hall import the_hall
from hall.policies.models import Policy


class RequiredClause(Answer):
    number: str
    title: str
    prompt: str
    suggestion: str = Field(description="Wording to start from, with ___ for the hall to fill in.")
    chapters: list[str] = Field(description="Where the game guide answers it.")
    key: str = Field(description="Save a policy under this key to answer it.")
    text: str
    version: str
    status: Literal["from_set_up", "written", "to_write"]


def _plays_a_linked_game() -> bool:
    links = link_plans()
    return bool(links) and any(
        game.link in links for program in programs_to_come() for game in program.games
    )


def keys_set_aside() -> set[str]:
    """Name the policies that do not apply, because the hall does or does not play linked games."""
    clauses = [each for each in the_hall().jurisdiction.required_clauses if each.linked is not None]
    linked = bool(clauses) and _plays_a_linked_game()
    return {each.key for each in clauses if each.linked != linked}


def required_clauses() -> list[RequiredClause]:
    written = {policy.key: policy for policy in Policy.objects.all()}
    clauses, set_aside = [], keys_set_aside()
    for clause in the_hall().jurisdiction.required_clauses:
        if clause.key in set_aside:
            continue
        policy = written.get(clause.key) or Policy()
        status = "written" if policy.text else "to_write" if clause.prompt else "from_set_up"
        facts = clause._asdict() | {"key": clause.key, "status": status}
        facts |= {"text": policy.text, "version": policy.version}
        clauses.append(RequiredClause.model_validate(facts))
    return clauses


def clauses_to_write() -> list[RequiredClause]:
    return [clause for clause in required_clauses() if clause.status == "to_write"]
