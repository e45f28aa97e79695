"""These shapes are the `link` field of the hall's public snapshot."""

from datetime import datetime

from pydantic import Field

from core.shapes import Answer
from floor.console.link_shapes import LinkPrize


class LiveLinkFace(Answer):
    hall: str
    own: bool = Field(description="It was verified in this hall.")
    face_number: int
    squares: list[list[int]]
    valid: bool
    reason: str
    way: int
    covered: int
    missing: int
    completed_on: int | None


class LiveLinkWin(Answer):
    hall: str
    own: bool
    cards: int
    main_cents: int
    pot_cents: int


class LiveLinkResult(Answer):
    """Who won the main prize and the pot, as closed or as last ruled."""

    at: datetime = Field(description="When this hall heard it.")
    wins: list[LiveLinkWin] = Field(description="This hall's comes first.")
    words: str


class LiveLinkedGame(Answer):
    game_id: int
    name: str = Field(description="The link's.")
    prizes: list[LinkPrize]
    at_stake: LinkPrize | None = Field(description="What the next bingo in this hall is for.")
    pot_count: int | None = Field(description="Null once the pot cannot be won.")
    hosts_balls: bool = Field(description="Its balls are drawn in another hall.")
    undecided: bool = Field(description="The link's prizes are being played for.")
    shouted: list[str] = Field(description="The halls that have stopped play, by name.")
    faces: list[LiveLinkFace] = Field(description="Verified in any hall since the last ball.")
    result: LiveLinkResult | None
    news: str = Field(description="What the room is waiting for, or must do.")


class LiveLinks(Answer):
    games: list[LiveLinkedGame] = Field(description="The session's linked games, in order.")
