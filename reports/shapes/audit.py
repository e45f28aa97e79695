"""These shapes are the answers for a replay and for one audit entry."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import Field

from core.shapes import Answer

StepKind = Literal["ball", "correction", "claim", "close", "reconstruction", "dispute"]


class ReplayFace(Answer):
    label: str
    squares: list[list[int]]
    way: int = Field(description="The squares that win on this step's calls, as a mask.")
    missing: int


class ReplayStep(Answer):
    kind: StepKind
    at: datetime
    by: str
    words: str
    late: bool = False
    calls: list[int] = Field([], description="The record as it stood after this step.")
    free: list[int] = Field([], description="Numbers that were covered without being called.")
    part_id: int | None = None
    faces: list[ReplayFace] = []
    still_url: str | None = Field(None, description="The camera's picture of the call, if kept.")


class ReplayPart(Answer):
    id: int
    pattern: str
    ways: list[int]
    prize_cents: int | None


class Replay(Answer):
    game_id: int
    turbo: bool = Field(description="Turbo games have ids of their own.")
    name: str
    colour: str
    status: str
    session_id: int
    session: str
    business_date: date
    bonus_balls: list[str] = []
    super_ball: int | None = None
    indicators: dict[str, int] = Field(description="By the name of each lucky-number pot.")
    parts: list[ReplayPart]
    steps: list[ReplayStep]
    agrees: bool = Field(description="Whether the log gives the balls that the game holds.")


class SealedEntry(Answer):
    number: int
    at: datetime
    actor_id: int | None
    action: str
    session_id: int | None
    facts: dict[str, Any]
    transfers_digest: str
    hash: str
