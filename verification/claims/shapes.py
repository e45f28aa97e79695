"""These shapes are the requests and answers about claims and closes."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Code, Id, Input, Name, Remark
from games.plans import MOST_FACES
from games.rules.faces import MAX_FACE_NUMBER

UNACKNOWLEDGED = "Not every call has been acknowledged on the device."

FaceNumber = Annotated[int, Field(ge=0, le=MAX_FACE_NUMBER)]
Square = Annotated[tuple[Annotated[int, Field(ge=0, le=99)], ...], Field(max_length=2)]
Keyed = Annotated[tuple[Square | int, ...], Field(min_length=25, max_length=25)]


class CallBack(Input):
    """The face is read back aloud in front of a player from another table."""

    neutral_player: Name
    checker: Name
    numbers: Keyed | None = Field(
        None, description="By row, for a face with no perm. The centre is ignored."
    )
    reason: Remark = Field(
        "", description="Why the verifier cannot be used. Alberta needs it, if there is a perm."
    )


class FaceToFind(Input):
    face_number: FaceNumber
    product: Code | None = Field(
        None, description="Needed if the game's paper has several perms or pay levels."
    )
    braille: bool = Field(False, description="The number is that of a Braille card.")
    second_copy: bool = Field(False, description="Another physical copy of a face already claimed.")
    electronic: bool = Field(False, description="Needed only if paper may have the same number.")


class FurtherFace(FaceToFind):
    """Another of the same player's faces. It is on the first one's product, unless it names one."""

    numbers: Keyed | None = Field(None, description="As read out at the card's call-back.")

    @classmethod
    def of_device(cls, number: int) -> "FurtherFace":
        return cls.model_construct(face_number=number, electronic=True)


MoreFaces = Annotated[tuple[FurtherFace, ...], Field(max_length=MOST_FACES - 1)]


class Card(FaceToFind):
    serial: Annotated[str, Field(max_length=40)] = ""
    readable: bool = Field(True, description="Its numbers can be read, and it is not altered.")
    same_player_as: Id | None = Field(None, description="An earlier claim in this game.")
    call_back: CallBack | None = None
    more_faces: MoreFaces = Field((), description="Where the part needs several faces.")

    @property
    def others(self) -> list[FurtherFace]:
        return [
            each.model_copy(update={"product": each.product or self.product})
            for each in self.more_faces
        ]


class Proof(Input):
    receipts: Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=50)] = (
        Field(description="Numbers or scanned codes.")
    )
    ticket_signed: bool = False


class PotRuling(Answer):
    pot: str
    name: str
    outcome: Literal["wins", "early", "needs_ticket", "misses"]
    reason: str


class FaceShown(Answer):
    """One of a claim's further faces, with the masks of its verdict."""

    face_number: int
    squares: list[list[int]]
    way: int
    covered: int
    missing: int


class ClaimState(Answer):
    id: int
    at: datetime = Field(description="When the bingo was recognised.")
    part_id: int
    player: int = Field(description="The id of this player's first claim.")
    status: Literal["unchecked", "valid", "invalid", "withdrawn"]
    face_number: int | None
    squares: list[list[int]] | None
    electronic: bool = Field(description="The face is on a device.")
    serial: str
    readable: bool
    second_copy: bool
    braille: bool
    pay_level_bp: int
    call_back: dict[str, str] | None = Field(description="Its witnesses, if it was manual.")
    receipts: list[int]
    ticket_signed: bool
    claimed_on: int
    completed_on: int | None = Field(description="0 if free numbers alone completed it.")
    way: int
    covered: int
    missing: int
    more_faces: list[FaceShown] = []
    face_numbers: list[int] = Field([], description="Those of all its faces.")
    bad_face: int | None = Field(None, description="Which of them was found to be bad.")
    reason: str
    bad_card: bool = Field(False, description="A manager has found the card to be bad.")
    verified_at: datetime | None
    pots: list[PotRuling] = []
    bonus_words: str = Field("", description="What a bonus ball earns it. Empty once it is closed.")


class Share(Answer):
    name: str = Field(description="The pattern, or the pot.")
    pot: str | None
    prize_cents: int
    winners: int
    each_cents: int
    goods: bool = Field(False, description="`name` is merchandise, which its one winner may take.")


class Winnings(Answer):
    player: int
    slips: list[int] = Field(description="Prize numbers.")
    amount_cents: int


class ClosingState(Answer):
    id: int
    part_id: int
    pattern: str
    at: datetime
    on_call: int
    undone: bool
    doubt: str = Field("", description="Why it waits for a new ruling, if it does.")
    shares: list[Share]
    winnings: list[Winnings]
    claims: list[ClaimState]
