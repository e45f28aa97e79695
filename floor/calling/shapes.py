"""These shapes describe a game as staff see it."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from core.shapes import Answer
from floor.live.shapes import GameBill
from verification.claims.shapes import ClaimState, ClosingState

GameStatus = Literal[
    "waiting", "precall", "suspended", "playing", "reopened", "finished", "skipped", "abandoned"
]


class ProgramGame(GameBill):
    status: GameStatus


class TierReached(Answer):
    part_id: int
    call: int
    prize_cents: int


class GameState(Answer):
    id: int
    session_id: int
    name: str
    status: GameStatus
    drawn: list[int] = Field(description="The balls entered, dead ones included.")
    calls: list[int] = Field(description="The record.")
    free: list[int] = Field([], description="Numbers that are covered without being called.")
    to_come: list[int] = Field([], description="The balls that would still be calls.")
    correctable: bool = Field(description="False if the computer drew every ball.")
    showing: int | None
    auto_call_seconds: int | None
    part_id: int | None
    step: Literal["call", "ask", "verify", "close"] | None = Field(
        description="What the caller does next; null unless the game is in play."
    )
    count_reached: str | None = Field(description="The pot at whose count play has stopped.")
    tier_reached: TierReached | None = Field(
        None, description="The tier at whose last call play has stopped."
    )
    asks: int
    asks_needed: int
    sealed: bool = Field(description="Closed to new bingos, which are now being verified.")
    ball_due: bool
    tray_balls: int | None = Field(description="A tray count that the record has yet to match.")
    wait_ends_at: datetime | None = Field(description="Of a silence, or of a face's time on show.")
    claims: list[ClaimState] = Field(description="Made since the last ball, and not yet closed.")


class PrizeBall(Answer):
    """It is drawn before a game to decide its prizes, and is no call."""

    game_id: int
    kind: Literal["gold_ball", "super_ball"]
    name: str
    ball: int | None = Field(description="Null until it is drawn.")


class PartClosed(Answer):
    game: GameState
    closing: ClosingState | None = Field(description="Null while bingos remain to be verified.")


class PartPattern(Answer):
    id: int
    pattern: str
    ways: list[int] = Field(description="Every mask that wins.")
    faces: int = Field(1, description="How many of one player's faces must have it.")
