"""These shapes describe a game's new ruling."""

from pydantic import Field

from core.shapes import Answer


class PlayerRuling(Answer):
    player: int
    faces: list[int]
    was_cents: int = Field(description="What they won at this close, as it stands.")
    due_cents: int = Field(description="What they win there on the mended record.")
    paid_cents: int
    reason: str


class CloseRuling(Answer):
    closing_id: int
    pattern: str
    on_call: int = Field(description="On the mended record.")
    why: str
    players: list[PlayerRuling]


class GameRuling(Answer):
    """How a game's result differs from what stands. With no closes, nothing does."""

    game_id: int
    game: str
    session_id: int
    closes: list[CloseRuling]
    effects: list[str] = Field(description="What it does to pots, to play and to the hall's books.")
    version: str = Field(description="It changes whenever the ruling does.")
