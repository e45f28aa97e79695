"""These shapes enter a side prize, and say which are due and which have been given."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Cents, Input, Name
from games.prizes.side import MOST_NEIGHBOURS


class SidePrizeEntry(Input):
    key: Annotated[str, Field(max_length=80)] = Field(description="That of a prize that is due.")
    neighbours: Annotated[int, Field(ge=0, le=MOST_NEIGHBOURS)] | None = Field(
        None, description="For a good neighbour prize: how many players sit beside the winner."
    )
    amount_cents: Cents | None = Field(None, description="For a second chance: what was picked.")
    witness: Name | None = Field(None, description="For a second chance: who saw it picked.")


class DueSidePrize(Answer):
    key: str
    kind: str
    title: str
    game: str
    about: str = Field(description="Its game, and any pattern and face that it comes from.")
    needs: Literal["neighbours", "draw", "pick"]
    amounts_cents: list[int]
    say: str = Field(description="The caller's words for it.")


class SideAwardState(Answer):
    id: int
    kind: str
    title: str
    game: str
    at: datetime
    amount_cents: int = Field(description="Of each slip.")
    slips: list[int] = Field(description="Those that have not been cancelled.")
    receipt: int | None
    witness: str
    status: Literal["standing", "lapsed", "taken_back"]
    can_take_back: bool
    words: str


class KingState(Answer):
    game: str
    pattern: str
    faces: list[int]
    ball: int


class SidePrizesState(Answer):
    king: KingState | None = Field(description="Null until there is one, and a game to pay them.")
    due: list[DueSidePrize] = Field(description="What waits for the caller.")
    awards: list[SideAwardState]
