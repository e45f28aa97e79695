"""This is the whole snapshot, with a field for each game that takes the stage.

It is apart from its pieces in `shapes.py` because it loads those games, and pure rules import
those pieces.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from core.shapes import Answer
from floor.live.shapes import (
    GameBill,
    LiveCorrection,
    LiveFace,
    LiveGame,
    LiveHall,
    LivePot,
    LivePrecall,
    LiveResult,
    LiveSession,
)
from floor.stage.side_games import StagedGame, staged_games, with_fields
from tickets.breakopens.shapes import LiveEventGame
from tickets.raffles.shapes import LiveRaffle


def _state_field(game: StagedGame) -> tuple[str, Any, Any]:
    field = Field(None, description="Null unless it is switched on.")
    return game.key, game.state_shape | None, field


@with_fields(map(_state_field, staged_games()), before="changed_accounts")
class Snapshot(Answer):
    type: Literal["snapshot"] = "snapshot"
    version: int
    at: datetime
    hall: LiveHall | None = Field(description="Null until the hall is set up.")
    paused: str | None = Field(None, description="Why the whole hall is paused.")
    message: str | None = None
    announcement: str | None = Field(None, description="A door prize, or the attendance.")
    session: LiveSession | None = Field(None, description="In play, or else the next.")
    game: LiveGame | None = Field(None, description="In play, or else the last one played.")
    next_game: GameBill | None = None
    game_count: int = 0
    precall: LivePrecall | None = None
    pots: list[LivePot] = []
    event_games: list[LiveEventGame] = Field([], description="Break-opens with a further prize.")
    raffles: list[LiveRaffle] = []
    other_draws: list[LiveRaffle] = Field(
        [], description="Raffles drawn in another session that is not closed, as after its end."
    )
    face: LiveFace | None = None
    result: LiveResult | None = None
    late_win: LiveResult | None = Field(
        None, description="A pot won by a ticket shown after its close, until play moves on."
    )
    correction: LiveCorrection | None = None
    changed_accounts: list[tuple[int, int]] = Field(
        [], description="Account number and version, for each changed in the last 40 versions."
    )
