"""These are the API's requests and answers for amending an open session."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Code, Reason
from core.versions import QuotedVersion
from games.plans import GamePlan
from planning.shapes.programs import Additions, GameDraft
from sessions.plans import MAX_PRODUCTS, PackagePlan

Prices = Annotated[dict[Code, Cents], Field(max_length=MAX_PRODUCTS)]


class ProgramOfSession(Answer):
    version: str
    games: list[GamePlan]
    started: list[str] = Field(description="The codes of the games that can no longer change.")
    prices_cents: dict[str, int]
    packages: list[PackagePlan]


class SessionChanges(Additions):
    prices_cents: Prices = Field({}, description="New prices. Any other product joins the session.")
    package_prices_cents: Prices = {}
    games: Annotated[tuple[GameDraft, ...], Field(max_length=60)] | None = Field(
        None, description="Every game, in order, as in a program. One that is left out is dropped."
    )


class NewAmendment(SessionChanges, Approvable):
    reason: Reason
    version: QuotedVersion = None


class SavedAmendment(Answer):
    id: int
    at: datetime
    reason: str
    changes: list[str]
