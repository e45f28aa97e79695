"""These shapes are the requests and answers about Turbo."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Id, Input, Reason
from turbo.rules import GAMES, MOST_CARDS

Mask = Annotated[int, Field(ge=0, lt=1 << 25)]


class TurboOrder(Input):
    game_ids: Annotated[tuple[Id, ...], Field(min_length=1, max_length=GAMES)]
    cards: Annotated[int, Field(ge=1, le=MOST_CARDS)] = Field(description="For each game.")
    total_cents: Cents = Field(description="The total that the player saw.")


class Shutters(Input):
    game_id: Id
    shutters: Annotated[dict[Id, Mask], Field(max_length=MOST_CARDS)] = Field(
        description="By card id, a mask of the shutters that are closed."
    )


class NewTurboRefund(Approvable):
    account: Annotated[str, Field(min_length=1, max_length=20)] = Field(
        description="The code on the account's slip."
    )
    reason: Reason


class TurboRefund(Answer):
    cards: int
    amount_cents: int


class TurboVerdict(Answer):
    valid: bool
    message: str


class TurboOutcome(Answer):
    game_id: int
    at: datetime | None
    number: int
    winners: int = Field(description="0 if nobody claimed it, and its cards were refunded.")
    prize_cents: int
    pot_cents: int


class LiveTurbo(Answer):
    """The Turbo game in play, or else the next."""

    game_id: int | None
    number: int
    games: int = GAMES
    status: Literal["selling", "playing", "claimed", "over"]
    due_at: datetime | None = Field(description="Of its next step. Null while it waits.")
    waiting: str = Field(description="Why it waits.")
    calls: list[int]
    cards: int
    players: int
    price_cents: int
    prize_cents: int = Field(description="From the cards sold so far.")
    pot_cents: int | None = Field(description="With this game's share. Null if there is no pot.")
    pot_count: int
    pot_must_go: bool = Field(description="Any bingo in this game wins the pot, on any call.")
    last: TurboOutcome | None = Field(description="How the last game ended, until the next starts.")


class OwnTurboCard(Answer):
    id: int
    squares: list[int] = Field(description="25, by row. The free centre is 0.")
    shutters: int = Field(description="Mask of those closed, as a device last sent it.")
    line: int = Field(description="Mask of the line on which it was claimed, or 0.")


class OwnTurboGame(Answer):
    id: int
    number: int
    status: Literal["selling", "playing", "claimed", "won", "unclaimed"]
    cards: list[OwnTurboCard]
    won_cents: int
    held_prize_number: int | None = Field(description="A prize that waits for the paymaster.")
    to_balance: bool = Field(False, description="What was won has gone to the player's balance.")


class OwnTurbo(Answer):
    account_id: int
    balance_cents: int
    most_cards: int = MOST_CARDS
    games: list[OwnTurboGame]
