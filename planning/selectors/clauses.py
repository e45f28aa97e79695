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


def required_clauses() -> list[RequiredClause]:
    written = {policy.key: policy for policy in Policy.objects.all()}
    clauses = []
    for clause in the_hall().jurisdiction.required_clauses:
        policy = written.get(clause.key) or Policy()
        if clause.denies_links and _plays_a_linked_game():
            # The hall may have saved the denial before it joined a link.
            policy.text = policy.text.replace(clause.suggestion, "").strip()
            clause = clause._replace(prompt="", suggestion="", chapters=("Linked games",))
        status = "written" if policy.text else "to_write" if clause.prompt else "from_set_up"
        facts = clause._asdict() | {"key": clause.key, "status": status}
        facts |= {"text": policy.text, "version": policy.version}
        clauses.append(RequiredClause.model_validate(facts))
    return clauses


def clauses_to_write() -> list[RequiredClause]:
    return [clause for clause in required_clauses() if clause.status == "to_write"]
