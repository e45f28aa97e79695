"""These are the API's requests and answers for programs."""

from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Cents, Code, Input, Name
from core.versions import QuotedVersion
from games.plans import GamePlan, ProgramPlan
from games.timing import Timing
from planning.rules.board import Board
from planning.rules.hall_setup import Finding
from progressives.rules.plan import PotPlan
from sessions.plans import ProductPlan


class GameDraft(GamePlan):
    code: Code | None = Field(None, description="Left out for a new game.")  # type: ignore[assignment]
    precall_before: Name | None = Field(None, description="An earlier game's code or name.")


class NewProduct(ProductPlan):
    price_cents: Cents


class Additions(Input):
    """These are made with the games that need them. Their codes hold only within the request."""

    new_products: Annotated[tuple[NewProduct, ...], Field(max_length=60)] = ()
    new_pots: Annotated[tuple[PotPlan, ...], Field(max_length=20)] = ()


class ProgramDraft(Additions):
    name: Name
    session_types: Annotated[tuple[Code, ...], Field(max_length=40)] = ()
    when: Timing | None = Field(None, description="If left out: as it was saved, or every day.")
    games: Annotated[tuple[GameDraft, ...], Field(max_length=60)]


class ProgramChange(ProgramDraft):
    version: QuotedVersion = None


class ProgramToCheck(ProgramDraft):
    code: Code | None = Field(None, description="The saved program that this would replace.")


class SavedProgram(ProgramPlan):
    version: str


class RuleInWords(Answer):
    rule: str
    example: str = Field(description="It may be empty.")


class ProgramReview(Answer):
    findings: list[Finding]
    boards: list[Board]
    read_backs: list[list[RuleInWords]] = Field([], description="Each game, in plain English.")
