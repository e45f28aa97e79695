"""These shapes are what a device sends and is told, which is only ever about its own player."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from core.shapes import Answer, Cents, Id, Input
from floor.stage.side_games import SideGame, side_games, with_fields
from games.plans import Ball
from sales.accounts.shapes import AccountState
from sales.till.shapes.sales import Quantities, Receipt


class Pairing(Input):
    code: Annotated[str, Field(min_length=1, max_length=20, coerce_numbers_to_str=True)]


class Paired(Answer):
    device_id: int
    token: str = Field(description="Send it as `Authorization: Bearer`. It is shown only now.")


class Daub(Input):
    game_id: Id
    calls: Annotated[tuple[Ball, ...], Field(max_length=75)] = Field(
        description="The record as the device showed it when Daub was last pressed."
    )


class SocketDaub(Daub):
    type: Literal["daub"]


class Resume(Input):
    type: Literal["resume"]
    token: Annotated[str, Field(max_length=100, pattern=r"^[\w-]+$")]


class Resumed(Answer):
    type: Literal["resumed"] = "resumed"
    changed: int | None = Field(description="As in `play/`. Null if the device is shut out.")


class Bingo(Daub):
    part_id: Id | None = Field(None, description="The part on the player's screen.")


class Purchase(Input):
    session_id: Id
    items: Quantities = {}
    packages: Quantities = {}
    trade_ins: Quantities = Field({}, description="New faces in place of unplayed ones.")
    total_cents: Cents = Field(description="The total that the player saw.")


class OwnFace(Answer):
    number: int
    squares: tuple[tuple[int, ...], ...]


class OwnGame(Answer):
    id: int
    session_id: int
    name: str
    colour: str
    status: str
    faces: list[OwnFace]
    acknowledged: list[int]
    spent: list[int] = Field(description="Faces that have won a jackpot, and miss its carry-on.")


class OwnClaim(Answer):
    id: int
    game_id: int
    part_id: int
    face_number: int
    status: Literal["unchecked", "valid", "invalid", "withdrawn"]
    reason: str
    claimed_on: int
    closed: bool


class OwnPrize(Answer):
    number: int
    closing_id: int | None = Field(description="Null for a Turbo game.")
    at: datetime
    game_id: int | None
    game: str
    pattern: str
    amount_cents: int
    status: Literal["owed", "paid", "cancelled"]
    to_balance: bool = Field(description="False while it waits for the paymaster.")
    waits_for_link: bool = Field(description="It cannot be paid yet, and its amount may change.")


def _games_held_field(game: SideGame) -> tuple[str, Any, Any]:
    field = Field(description="Unfinished ones in which it has cards.")
    return f"{game.key}_game_ids", list[int], field


@with_fields(map(_games_held_field, side_games()), before="prizes")
class OwnPlay(Answer):
    version: int
    changed: int = Field(description="The version at which the account last changed.")
    account: AccountState
    limit_wait_hours: int
    games: list[OwnGame] = Field(description="Those of open sessions in which it has faces.")
    claims: list[OwnClaim] = Field(description="Made since the last ball.")
    prizes: list[OwnPrize] = Field(description="Won in an open session, or still owed.")
    receipts: list[Receipt] = Field(description="Its proof of purchase.")


class ShopItem(Answer):
    code: str
    name: str
    is_package: bool
    price_cents: int
    about: str
    held: int = 0
    room: int = Field(description="How many more fit within the most faces in a game.")
    later_price_cents: int | None = Field(None, description="For each after the player's first.")
    is_trade_in: bool = Field(False, description="Buy it as one of `trade_ins`.")
    lacks: str = Field("", description="What the player must buy first, if anything.")


class Shop(Answer):
    session_id: int
    name: str
    most_faces: int
    items: list[ShopItem]
